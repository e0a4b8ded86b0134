import { expect, onTestFinished, test } from "bun:test";
import { grantPlayer } from "@jgengine/core/economy/currency";
import { memoryPersistence } from "@jgengine/core/host";
import { createGameRuntime } from "@jgengine/core/runtime/gameRuntime";
import { updateServer } from "@jgengine/core/runtime/snapshot";
import { updateChunk } from "@jgengine/core/runtime/worldChunks";
import { createTestClock } from "@jgengine/core/testing";
import { createGameHost, createHostRouter, createWsBackend } from "@jgengine/ws";
import { act, StrictMode } from "react";
import { faultyWire } from "../../../ws/src/testing/faultyWire.fixture.js";
import { JoinGate, useChunks, usePlayerRow, useRoom, useServerSession, useServerView } from "../index.js";
import { mount } from "../mount.fixture.js";

const dig = {
  scope: (key) => ({ players: "actor", chunkKeys: [key] }),
  apply(snapshot, key, userId) {
    const dug = updateChunk(snapshot, key, (chunk) => ({ ...chunk, flags: { dug: true } }));
    return grantPlayer(
      updateServer(dug, (server) => ({ ...server, session: { last: key } })),
      userId,
      "gold",
      1,
    );
  },
};
const runtime = createGameRuntime({ gameId: "pit", topology: "shared", save: { auto: "1s" }, commands: { dig } });
const duel = createGameRuntime({ gameId: "duel", save: "none", commands: {} });

function createPit() {
  const page = mount();
  const clock = createTestClock();
  const host = createGameHost({ scheduler: clock, runtimes: [runtime, duel], persistence: memoryPersistence() });
  const router = createHostRouter({ scheduler: clock, host });
  host.start();
  onTestFinished(() => clock.wait(host.close()));
  const wire = faultyWire(() => router);
  const connect = (pipe = wire.pipe, userId = "ann") => createWsBackend({ scheduler: clock, userId, pipe });
  const seen = {};

  function Game({ backend = () => connect(), serverId = "pit", keys = [] }) {
    const session = useServerSession({ backend, gameId: "pit", serverId });
    const rows = { player: usePlayerRow(session), server: useServerView(session), chunks: useChunks(session, keys) };
    Object.assign(seen, { session, ...rows });
    return <JoinGate session={session}>{(joined) => <main>in {joined.serverId}</main>}</JoinGate>;
  }

  // An effect runs when an `act` ends, and may itself send something.
  async function settle(ms = 100) {
    for (let round = 0; round < 3; round++) await act(() => clock.advance(ms));
  }
  return {
    ...page,
    ...{ wire, connect, seen, Game, settle, router, clock },
    show: (element) => page.render(<StrictMode>{element}</StrictMode>).then(() => settle()),
    sent: (...types) => wire.sent.filter(({ t }) => types.includes(t)),
    moves: () => wire.sent.flatMap(({ t, serverId }) => (t === "join" || t === "leave" ? `${t} ${serverId}` : [])),
  };
}

test("under StrictMode it connects and joins once, and leaves when it is unmounted", async () => {
  const { Game, show, container, wire, moves } = createPit();
  await show(<Game />);
  await show(<Game />);
  expect([container.textContent, wire.connections.length, moves()]).toEqual(["in pit", 1, ["join pit"]]);
  await show(null);
  expect(moves()).toEqual(["join pit", "leave pit"]);
});

test("rows follow commands, and a view that moves fetches only its new chunks", async () => {
  const { Game, show, seen, settle, sent } = createPit();
  await show(<Game keys={["0,0", "__proto__"]} />);
  expect([Object.keys(seen.chunks), seen.chunks.constructor]).toEqual([[], undefined]);
  const outcomes = ["0,0", "__proto__", "2,0"].map((key) => seen.session.run("dig", key));
  await settle();
  expect(await Promise.all(outcomes)).toEqual([{ ok: true }, { ok: true }, { ok: true }]);
  expect([seen.player.economy, seen.server.serverState.session]).toEqual([{ gold: 3 }, { last: "2,0" }]);
  expect(Object.keys(seen.chunks).sort()).toEqual(["0,0", "__proto__"]);

  const kept = seen.chunks["0,0"];
  await show(<Game keys={["0,0", "2,0"]} />);
  expect(Object.keys(seen.chunks).sort()).toEqual(["0,0", "2,0"]);
  expect(seen.chunks["0,0"]).toBe(kept);
  expect(sent("subscribe", "unsubscribe").flatMap(({ t, chunkKey }) => (chunkKey ? `${t} ${chunkKey}` : []))).toEqual([
    "subscribe 0,0",
    "subscribe __proto__",
    "unsubscribe __proto__",
    "subscribe 2,0",
  ]);
});

test("useServerSession does not render as rows change", async () => {
  const { connect, show, settle } = createPit();
  const sessions = [];
  const Probe = () =>
    void sessions.push(useServerSession({ backend: () => connect(), gameId: "pit", serverId: "pit" }));
  await show(<Probe />);
  const before = sessions.length;
  const outcome = sessions.at(-1).run("dig", "0,0");
  await settle();
  expect([await outcome, sessions.length]).toEqual([{ ok: true }, before]);
});

test("a failed join says why, and its button joins again", async () => {
  const { Game, show, wire, find, click, settle, container } = createPit();
  wire.offline = true;
  await show(<Game />);
  expect(find("[role=alert]").textContent).toBe("The server cannot be reached.");
  wire.offline = false;
  await click("button");
  await settle();
  expect(container.textContent).toBe("in pit");
});

test("the game stays mounted through a reconnection, and gives way when the player joins elsewhere", async () => {
  const { Game, show, wire, find, settle, seen, connect, router } = createPit();
  await show(<Game />);
  const game = find("main");
  wire.offline = true;
  await act(async () => wire.cut());
  await settle();
  expect([find(".jg-gate").dataset.status, seen.player.userId]).toEqual(["reconnecting", "ann"]);
  wire.offline = false;
  await settle(2000);
  expect([find(".jg-gate"), find("main") === game]).toEqual([null, true]);

  void connect(faultyWire(() => router).pipe).transport.joinServer({ gameId: "pit", serverId: "pit" });
  await settle();
  expect([find(".jg-gate").dataset.reason, find("main"), seen.player]).toEqual(["displaced", null, null]);
});

test("it leaves on pagehide, and comes back with a page from the cache", async () => {
  const { Game, show, window, fire, settle, moves, seen } = createPit();
  await show(<Game />);
  await fire(window, new window.Event("pagehide"));
  expect(moves()).toEqual(["join pit", "leave pit"]);
  await fire(window, Object.assign(new window.Event("pageshow"), { persisted: true }));
  await settle();
  expect([seen.session.status, moves().length]).toEqual(["joined", 3]);
});

test("sessions on one backend leave a world only when the last has gone", async () => {
  const { Game, show, connect, moves } = createPit();
  const backend = connect();
  await show(["a", "b"].map((key) => <Game key={key} backend={backend} />));
  await show([<Game key="a" backend={backend} />]);
  expect(moves()).toEqual(["join pit"]);
  await show([<Game key="a" backend={backend} serverId="other" />]);
  expect(moves()).toEqual(["join pit", "leave pit", "join other"]);
});

test("a join that is answered after its session has gone does not unseat the next one", async () => {
  const { Game, render, seen } = createPit();
  const [answers, left] = [[], []];
  const none = () => () => {};
  const backend = {
    transport: {
      joinServer: () => new Promise((resolve) => answers.push(resolve)),
      leaveServer: async ({ serverId }) => void left.push(serverId),
    },
    feeds: { subscribeServer: none, subscribePlayer: none },
  };
  await render(<Game key="first" backend={backend} />);
  await render(<Game key="second" backend={backend} />);
  for (const answer of answers) await act(async () => answer({ ok: true, serverId: "pit", isNew: false }));
  expect([answers.length, seen.session.status, left]).toEqual([2, "joined", []]);
  await render(null);
  expect(left).toEqual(["pit"]);
});

test("a backend that throws is a failure with its message", async () => {
  const { Game, show, find } = createPit();
  await show(<Game backend={() => createWsBackend({ adress: "x" })} />);
  expect(find("[role=alert]").textContent).toContain('no option "adress"');
});

test("a private room shows its code and its guests, and a retry goes back to it", async () => {
  const { show, connect, settle, router, seen } = createPit();
  function Host() {
    seen.session = useServerSession({
      backend: () => connect(),
      gameId: "duel",
      attributes: { visibility: "private" },
    });
    seen.room = useRoom(seen.session);
    return null;
  }
  await show(<Host />);
  const { serverId } = seen.session;
  void connect(faultyWire(() => router).pipe, "bob").joinByCode({ gameId: "duel", code: seen.room.joinCode });
  await settle();
  expect(seen.room.memberCount).toBe(2);

  await act(async () => seen.session.retry());
  await settle();
  expect([seen.session.serverId, seen.room.memberCount]).toEqual([serverId, 2]);
});
