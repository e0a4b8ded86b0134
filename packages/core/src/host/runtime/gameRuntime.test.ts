import { describe, expect, test } from "bun:test";
import { z } from "zod";
import { drainPendingLeaderboardIncrements, LEADERBOARD_PENDING_KEY } from "../../entries/hostPersistence.js";
import { saveScopeIncludesPlayer } from "../../persist/saveConfig.js";
import { createEmptyChunkRow, deleteChunk, setChunk } from "./chunkRows.js";
import { runCommand } from "./commandRunner.js";
import { createGameRuntime, initialPlayerState } from "./gameRuntime.js";
import { addToLeaderboard } from "./leaderboardQueue.js";
import { addGold, market } from "./market.fixture.js";
import { buildHydratePlayers, planServerPersist, shouldAutoSave } from "./planServerPersist.js";
import {
  createEmptyPlayerRow,
  createEmptyServerRow,
  createRuntimeSnapshot,
  isSnapshotClean,
  markAllPlayersDirty,
  markPlayerDirty,
  markServerDirty,
  RUNTIME_SNAPSHOT_VERSION,
  updatePlayer,
} from "./snapshot.js";

const world = () =>
  createRuntimeSnapshot({
    gameId: "market",
    serverId: "s",
    players: { ann: createEmptyPlayerRow("ann"), bob: createEmptyPlayerRow("bob") },
    chunks: { "0,0": createEmptyChunkRow("0,0") },
    revision: 4,
  });
const run = (command, input?) => runCommand(world(), { it: command }, "it", input, "ann", 1234);

describe("runCommand", () => {
  test("shows a command only its scope, which is the actor and no chunks unless it says more", () => {
    const seen = [];
    const apply = (snapshot, ...rest) =>
      seen.push([Object.keys(snapshot.players), Object.keys(snapshot.chunks), ...rest]) && snapshot;
    for (const scope of [undefined, {}, (to) => ({ players: [to], chunkKeys: ["0,0", "9,9"] })])
      run({ scope, apply }, "bob");
    expect(seen).toEqual([
      [["ann"], [], "bob", "ann", 1234],
      [["ann", "bob"], ["0,0"], "bob", "ann", 1234],
      [["bob"], ["0,0"], "bob", "ann", 1234],
    ]);
  });

  test("marks the rows that changed and no others, whether or not the command did", () => {
    const { snapshot } = run({
      scope: {},
      apply: (s) => ({
        ...s,
        players: { ann: { ...s.players.ann }, bob: { ...s.players.bob, unlocks: ["x"] } },
        chunks: {},
      }),
    });
    expect([snapshot.revision, snapshot.dirty, snapshot.chunks]).toEqual([
      5,
      { server: false, players: ["bob"], chunks: ["0,0"] },
      {},
    ]);
    expect(isSnapshotClean(run({ apply: markAllPlayersDirty }).snapshot)).toBe(true);
  });

  test("lets a command give its actor a first row, if they are in its scope", () => {
    const apply = (s, _, actor) => ({ ...s, players: { [actor]: createEmptyPlayerRow(actor) } });
    expect(runCommand(world(), { it: { apply } }, "it", null, "cy").snapshot.dirty.players).toEqual(["cy"]);
    expect(runCommand(world(), { it: { apply, scope: { players: [] } } }, "it", null, "ann").reason).toBe(
      "out-of-scope",
    );
  });

  test("keeps the rows outside the scope", () => {
    const { snapshot } = run({ apply: (s) => addGold(s, "ann", 1) });
    expect([Object.keys(snapshot.players), Object.keys(snapshot.chunks)]).toEqual([["ann", "bob"], ["0,0"]]);
  });

  test.each([
    ['chunk "0,0"', undefined, (s) => setChunk(s, "0,0", createEmptyChunkRow("0,0"))],
    ['chunk "0,0"', undefined, (s) => deleteChunk(addGold(s, "ann", 5), "0,0")],
    ['player "bob"', undefined, (s) => ({ ...s, players: { ...s.players, bob: createEmptyPlayerRow("bob") } })],
    ['player "cy"', { players: ["cy"] }, (s) => ({ ...s, players: { cy: createEmptyPlayerRow("cy") } })],
  ])("refuses a write to %s, which was not loaded", (row, scope, apply) => {
    expect(run({ scope, apply })).toEqual({ ok: false, reason: "out-of-scope", detail: expect.stringContaining(row) });
  });

  test.each([
    [/readonly|extensible/, (s) => Object.assign(s.players.ann.economy, { gold: 1 })],
    [/readonly|extensible/, (s) => Object.assign(s.chunks, { "0,0": {} })],
    ["must give the next snapshot", () => {}],
    ["players.ann.economy.gold is NaN", (s) => addGold(s, "ann", NaN)],
    ["players.ann.userId must be its key", (s) => updatePlayer(s, "ann", () => createEmptyPlayerRow("bob"))],
    ["players.ann was deleted", (s) => ({ ...s, players: {} })],
    ["server.session cannot be null", (s) => ({ ...s, server: { ...s.server, session: null } })],
    ["by must be a finite number", (s) => addToLeaderboard(s, { userId: "ann", stat: "x", scope: "global", by: "1" })],
    ["synchronous", () => Promise.resolve()],
  ])("throws %p at an author's mistake", (message, apply) => {
    expect(() => run({ apply })).toThrow(message);
  });

  test("reads the input before the scope, and bounds that scope", () => {
    const keys = (count) => Array.from({ length: count }, (_, i) => `${i},0`);
    const command = {
      input: z.object({ count: z.int() }),
      scope: ({ count }) => ({ chunkKeys: keys(count) }),
      apply: (s) => s,
    };
    expect(run(command, { count: "9" })).toMatchObject({
      reason: "invalid-input",
      detail: expect.stringContaining("count"),
    });
    expect([run(command, { count: 1024 }).ok, run(command, { count: 1025 }).reason]).toEqual([true, "scope-too-large"]);
    expect(runCommand(world(), {}, "toString", null, "ann")).toEqual({ ok: false, reason: "unknown-command" });
  });
});

test("marks add up, each row once, and each raises the revision", () => {
  const { dirty, revision } = markServerDirty(markPlayerDirty(markPlayerDirty(world(), "ann"), "ann"));
  expect([dirty, revision]).toEqual([{ server: true, players: ["ann"], chunks: [] }, 7]);
});

test("a snapshot has this release's version", () => {
  expect(world().version).toBe(RUNTIME_SNAPSHOT_VERSION);
});

test("increments wait in the session under their key, and draining leaves the rest of it", () => {
  const increment = { userId: "ann", stat: "kills", scope: "global", by: 2 };
  const { session } = addToLeaderboard(addToLeaderboard(world(), increment), increment).server;
  expect(session).toEqual({ [LEADERBOARD_PENDING_KEY]: [increment, increment] });
  expect(drainPendingLeaderboardIncrements({ ...session, round: 3 })).toEqual({
    increments: [increment, increment],
    session: { round: 3 },
  });
});

test("every save scope but chunks includes the player", () => {
  expect(["player", "chunks", "player+chunks", undefined].map((scope) => saveScopeIncludesPlayer(scope))).toEqual([
    true,
    false,
    true,
    true,
  ]);
});

describe("createGameRuntime", () => {
  test("gives every hook the host's time, and runs onInit only in a new world", () => {
    const times = [];
    const note = (ctx) => void times.push(ctx.nowMs);
    const runtime = market({ loop: { onInit: note, onNewPlayer: note, onTick: note } });
    const rows = {
      gameId: "market",
      serverId: "s",
      serverRow: createEmptyServerRow(),
      playersByUserId: {},
      chunksByKey: {},
    };
    runtime.hydrate({ ...rows, revision: 3, nowMs: 0 });
    runtime.tick(runtime.joinPlayer(runtime.hydrate({ ...rows, nowMs: 1 }), "ann", true, 2), 1, 3);
    expect([times, runtime.hasTick, market().hasTick]).toEqual([[1, 2, 3], true, false]);
  });

  test("initialPlayerState is what a first join gives", () => {
    expect(initialPlayerState(market(), "ann")).toEqual({ ...createEmptyPlayerRow("ann"), economy: { gold: 100 } });
  });

  test("a hook that returns its snapshot is told that it would be lost", () => {
    const runtime = market({ loop: { onTick: (ctx) => addGold(ctx.snapshot, "ann", 1) } });
    expect(() => runtime.tick(world(), 1)).toThrow("ctx.setSnapshot");
  });

  test.each([
    ['"topology"', { topolgy: "shared" }],
    ["save.scope", { save: { auto: "1s", scope: "all" } }],
    ['"chunkKeys"', { commands: { a: { scope: { chunks: [] }, apply() {} } } }],
    ["needs an apply", { commands: { a: {} } }],
    ["no actor", { loop: { tickScope: { players: "actor" } } }],
  ])("names %s in a wrong definition", (message, changes) => {
    expect(() => createGameRuntime({ gameId: "g", save: "none", commands: {}, ...changes })).toThrow(message);
  });
});

describe("planServerPersist", () => {
  const save = { auto: "5s", scope: "player+chunks" };
  const record = {
    serverId: "s",
    gameId: "market",
    memberUserIds: ["ann"],
    save,
    serverState: createEmptyServerRow(),
    sessionPlayers: {},
    revision: 4,
  };
  const visit = updatePlayer(addGold(world(), "ann", 1), "ann", (row) => ({ ...row, session: { seat: 2 } }));

  test("keeps a room's sessions in its record, and they are put back at the next load", () => {
    const { server, profiles, changed } = planServerPersist(record, visit, save, 9);
    expect([profiles[0].playerState.session, changed]).toEqual([
      undefined,
      { serverState: false, sessionPlayers: true, revision: true, any: true },
    ]);
    expect(buildHydratePlayers(server, { ann: profiles[0] })).toEqual({ ann: visit.players.ann });
    expect(buildHydratePlayers(server, { ann: null })).toEqual({ ann: createEmptyPlayerRow("ann") });
  });

  test("leaves a shared world's record alone for players and leaderboards", () => {
    const increment = { userId: "ann", stat: "x", scope: "server", by: 1 };
    const plan = planServerPersist({ ...record, topology: "shared" }, addToLeaderboard(visit, increment), save, 9);
    expect([plan.changed.any, plan.profiles[0].playerState, plan.leaderboard]).toEqual([
      false,
      visit.players.ann,
      [{ ...increment, serverId: "s" }],
    ]);
  });

  test("shouldAutoSave waits out the cadence, and never saves a clean world", () => {
    const due = [
      [save, 1, 0, 4999],
      [save, 1, 0, 5000],
      [save, undefined, 0, 9000],
      ["none", 1, 0, 9000],
    ];
    expect(due.map((args) => shouldAutoSave(...args))).toEqual([false, true, false, false]);
  });
});
