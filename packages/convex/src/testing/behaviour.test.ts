// What a client may expect of a host of command worlds, through the transport and the feeds alone.
import { describe, expect, onTestFinished, test } from "bun:test";
import { servers, ws } from "@jgengine/core/runtime/adapter";
import { memoryPersistence } from "@jgengine/node";
import { createGameHost } from "@jgengine/node/host";
import { createHostRouter, createWsBackend, loopbackPipe } from "@jgengine/ws";
import { addGold, deploy, market, setFlags, setSession } from "./market.fixture.js";

function onNode(options) {
  const errors = [];
  const onError = (error, source) => errors.push(`${source}: ${error.message}`);
  const host = createGameHost({ ...options, persistence: memoryPersistence(), onError });
  const router = createHostRouter({ host, allowAnonymous: true, onError });
  const backends = [];
  onTestFinished(async () => {
    for (const backend of backends) backend.close();
    router.close();
    await host.close();
    expect(errors).toEqual([]);
  });
  return {
    takeErrors: () => errors.splice(0),
    tick: () => host.tickOnce(),
    connect(userId) {
      backends.push(createWsBackend({ pipe: loopbackPipe(router), userId }));
      return backends.at(-1);
    },
  };
}

function onConvex(options) {
  const deployment = deploy(options);
  function tick() {
    deployment.pass(1100);
    return deployment.sweep("tickActiveServers");
  }
  return { ...deployment, tick };
}

/** Waits until `read` gives what is expected. */
async function eventually(read, expected) {
  for (let turn = 0; turn < 2000 && !Bun.deepEquals(read(), expected); turn++) await Bun.sleep(1);
  expect(read()).toEqual(expected);
}

const ODD = ["\0", "\ud800", "\udc00x", "$x", "_id", "__proto__", "constructor", "\u241b0000", "é".repeat(256)];

describe.each([
  ["Node", "rooms", onNode],
  ["Node", "shared", onNode],
  ["Convex", "rooms", onConvex],
  ["Convex", "shared", onConvex],
])("%s, %s", (_name, topology, start) => {
  function open(game = {}, options = {}) {
    const host = start({ runtimes: [market({ topology, ...game })], ...options });
    async function join(userId, request = {}, backend = host.connect(userId)) {
      const joined = await backend.transport.joinServer({ gameId: "market", ...request });
      if (!joined.ok) return joined;
      const { serverId } = joined;
      const player = { ...joined, backend, states: [] };
      backend.transport.watchMembership(serverId, (state) => player.states.push(state.refusal?.reason));
      backend.feeds.subscribePlayer({ serverId }, (view) => (player.row = view ? view.playerState : null));
      backend.feeds.subscribeServer(serverId, (view) => (player.server = view));
      backend.feeds.subscribeRoom(serverId, (view) => (player.room = view));
      player.run = (command, input) => backend.transport.runCommand({ serverId, command, input });
      player.leave = () => backend.transport.leaveServer({ serverId });
      player.watch = (...chunkKeys) =>
        backend.feeds.subscribeChunks({ serverId, chunkKeys }, (chunks) => (player.chunks = chunks));
      await eventually(() => Boolean(player.server && (player.row || request.role)), true);
      return player;
    }
    return { ...host, join };
  }

  test("players meet in one world, and a command's writes show by the time that it resolves", async () => {
    const { join } = open();
    const [ann, bob] = [await join("ann"), await join("bob")];
    expect(bob).toMatchObject({ serverId: ann.serverId, isNew: true, room: { status: "running" } });
    expect(bob.server.memberCount).toBe(2);
    if (topology === "rooms") expect(bob.server.memberUserIds).toEqual(["ann", "bob"]);
    else expect(bob.serverId).toBe("market");
    expect(await ann.run("pay", { to: "bob", amount: 30 })).toEqual({ ok: true });
    expect(ann.row.economy.gold).toBe(70);
    await eventually(() => bob.row.economy.gold, 130);
    await ann.run("announce", "hello");
    await eventually(() => bob.server.serverState.session, { news: "hello" });
  });

  test("a refused command says why, and changes nothing", async () => {
    const { join, takeErrors } = open();
    const ann = await join("ann");
    expect(await ann.run("pay", { to: "x", amount: 1 })).toEqual({ ok: false, reason: "unknown-player", detail: "x" });
    for (const name of ["nope", "gift", "constructor"]) expect((await ann.run(name)).reason).toBe("unknown-command");
    expect((await ann.run("stray")).reason).toBe("out-of-scope");
    expect((await ann.run("note", new Date())).reason).toBe("invalid-input");
    expect((await ann.run("paint", { at: "k".repeat(513) })).reason).toBe("scope-too-large");
    expect(await ann.run("crash")).toEqual({ ok: false, reason: "command-failed" });
    expect(takeErrors()).toEqual([`command "crash" in world "${ann.serverId}" of game "market": Boom`]);
    await ann.run("earn");
    expect(ann.row.economy.gold).toBe(101);
  });

  test("commands that are sent together apply in order, each once", async () => {
    const ann = await open().join("ann");
    const outcomes = await Promise.all(Array.from({ length: 70 }, (_, n) => ann.run("paint", { at: "a", paint: n })));
    expect(outcomes.every(({ ok }) => ok)).toBe(true);
    expect(ann.row.economy.gold).toBe(30);
    ann.watch("a");
    await eventually(() => ann.chunks?.[0].flags, { paint: 69 });
  });

  test("chunks are made by onInit, followed, changed and deleted", async () => {
    const onInit = (ctx) => ctx.setSnapshot(setFlags(ctx.snapshot, "home", { paint: "first" }));
    const { join } = open({ loop: { onInit } });
    const [ann, bob] = [await join("ann"), await join("bob")];
    bob.watch("home", "a");
    const paints = () => bob.chunks?.map(({ flags }) => flags.paint);
    await eventually(paints, ["first"]);
    await ann.run("paint", { at: "a", paint: "red" });
    await eventually(paints, ["first", "red"]);
    await ann.run("survey");
    expect(ann.server.serverState.session).toEqual({ chunks: ["a", "home"], players: ["ann", "bob"] });
    await ann.run("raze", "home");
    await eventually(paints, ["red"]);
  });

  test("leaving ends the feeds and the session, and the profile waits, and can be paid", async () => {
    const { join } = open();
    const [ann, bob] = [await join("ann"), await join("bob")];
    await ann.run("note", "for now");
    await ann.leave();
    await eventually(() => [ann.row, ann.server, ann.states], [null, null, ["left"]]);
    expect(await ann.run("earn")).toEqual({ ok: false, reason: "not-a-member" });
    await bob.run("pay", { to: "ann", amount: 5 });
    const back = await join("ann", {}, ann.backend);
    expect(back).toMatchObject({ isNew: false, row: { economy: { gold: 105 } } });
    expect(back.row.session).toEqual({});
  });

  test("a game that saves no players starts each visit anew", async () => {
    const { join } = open({ save: { auto: "5s", scope: "chunks" } });
    const ann = await join("ann");
    await ann.run("earn");
    await ann.leave();
    expect(await join("ann")).toMatchObject({ isNew: true, row: { economy: { gold: 100 } } });
  });

  test("a second tab takes the seat without a second arrival, and the first cannot give it up", async () => {
    const onNewPlayer = (ctx) => ctx.setSnapshot(addGold(ctx.snapshot, ctx.player.userId, 10));
    const { join } = open({ loop: { onNewPlayer } });
    const [first, second] = [await join("ann"), await join("ann")];
    await eventually(() => first.states, ["displaced"]);
    await first.leave();
    expect(await second.run("earn")).toEqual({ ok: true });
    expect([second.row.economy.gold, second.server.memberCount]).toEqual([11, 1]);
  });

  test("a profile follows its player to another world, and the first can no longer reach it", async () => {
    const { join } = open();
    const [ann, bob] = [await join("ann", { serverId: "one" }), await join("bob", { serverId: "one" })];
    await ann.run("earn");
    expect((await join("ann", { serverId: "two" })).row.economy.gold).toBe(101);
    await eventually(() => [ann.states, bob.server.memberCount], [["displaced"], 1]);
    expect((await bob.run("pay", { to: "ann", amount: -50 })).reason).toBe("unknown-player");
  });

  test("a full world refuses, and matchmaking opens another room where there are rooms", async () => {
    const { join } = open({}, { slotsPerServer: 2 });
    const [ann, bob, cat] = [await join("ann"), await join("bob"), await join("cat")];
    expect(bob.serverId).toBe(ann.serverId);
    if (topology === "rooms") expect([cat.ok, cat.serverId === ann.serverId]).toEqual([true, false]);
    else expect(cat.reason).toBe("full");
    expect((await join("dan", { serverId: ann.serverId })).reason).toBe("full");
    await bob.leave();
    expect((await join("dan", { serverId: ann.serverId })).ok).toBe(true);
  });

  test("a room waits for enough players before it ticks, and maxServers caps the rooms", async () => {
    const multiplayer = servers({ adapter: ws(), topology, maxServers: 1, slotsPerServer: 2, minPlayersToStart: 2 });
    const onTick = (ctx, dt) => ctx.setSnapshot(setSession(ctx.snapshot, { dt, players: [...ctx.playerIds] }));
    const { join, tick } = open({ multiplayer, loop: { onTick } });
    const ann = await join("ann", { serverId: "one" });
    await tick();
    expect([ann.room.status, ann.server.serverState.session]).toEqual(["open", {}]);
    expect((await join("cat", { serverId: "two" })).reason).toBe("full");
    await join("bob", { serverId: "one" });
    await tick();
    const seen = () => [ann.room.status, ann.server.serverState.session];
    await eventually(seen, ["running", { dt: 1, players: ["ann", "bob"] }]);
  });

  test("a private room is unlisted and opens only to its code", async () => {
    const { join, connect } = open();
    const ann = await join("ann", { attributes: { visibility: "private", label: "Ours" } });
    const { serverId, room } = ann;
    const hall = { label: "Hall", tags: ["pvp"], joinCode: "QX7-PLUM" };
    await join("cat", { serverId: "hall", attributes: hall });
    const bob = connect("bob");
    const listed = await bob.browse({ gameId: "market" });
    expect(listed).toEqual([expect.objectContaining({ serverId: "hall", label: "Hall", memberCount: 1 })]);
    expect(listed[0]).not.toHaveProperty("joinCode");
    expect(await bob.browse({ gameId: "market", filter: { tags: ["pve"] } })).toEqual([]);
    for (const code of [undefined, "WRONG1"])
      expect((await join("bob", { serverId, code })).reason).toBe("unauthorized");
    expect(await bob.joinByCode({ gameId: "market", code: "WRONG1" })).toBeNull();
    expect(await bob.joinByCode({ gameId: "market", code: room.joinCode.toLowerCase() })).toMatchObject({ serverId });
    const make = async (joinCode) => (await join("dan", { serverId: "new", attributes: { joinCode } })).reason;
    expect([await make("1234"), await make("qx7plum")]).toEqual(["weak-code", "code-taken"]);
  });

  test("after ten wrong codes, not even the right one is checked", async () => {
    const { join, connect } = open();
    const { room } = await join("ann", { attributes: { visibility: "private" } });
    const bob = connect("bob");
    for (let n = 0; n < 10; n++) expect(await bob.joinByCode({ gameId: "market", code: `NO${n}` })).toBeNull();
    expect((await bob.joinByCode({ gameId: "market", code: room.joinCode })).reason).toBe("rate-limited");
  });

  test("a join is refused with its reason", async () => {
    function onNewPlayer({ player }) {
      if (player.userId === "bad") throw new Error("Boom");
    }
    const { join, takeErrors } = open({ version: 2, loop: { onNewPlayer } });
    expect((await join("ann", { gameId: "other" })).reason).toBe("unknown-game");
    expect((await join("ann", { version: 1 })).reason).toBe("reload-required");
    expect((await join("ann", { role: "spectator" })).reason).toBe("no-spectators");
    expect((await join("ann", { attributes: { label: "x".repeat(101) } })).reason).toBe("invalid-attributes");
    expect((await join("bad")).reason).toBe("join-failed");
    expect(takeErrors()).toEqual([expect.stringMatching(/^onNewPlayer in world .*: Boom$/)]);
    expect((await join("ann", { version: 2 })).server.memberCount).toBe(1);
  });

  test("a spectator sees the world, takes no slot and runs nothing", async () => {
    const { join } = open({}, { spectators: true, slotsPerServer: 1 });
    const ann = await join("ann");
    const eve = await join("eve", { role: "spectator" });
    await ann.run("announce", "hi");
    await eventually(() => [eve.server.serverState.session, eve.server.memberCount], [{ news: "hi" }, 1]);
    expect((await eve.run("earn")).reason).toBe("spectator");
  });

  test("an allowed feed keeps its newest entries, and scores and chat reach everyone", async () => {
    const { join } = open({}, { allowedFeedActions: ["$kills"] });
    const [ann, bob] = [await join("ann"), await join("bob")];
    const feed = { serverId: ann.serverId, action: "$kills" };
    for (let n = 0; n < 22; n++) await ann.backend.pushFeedEntry({ ...feed, entry: { $n: n } });
    bob.backend.feeds.subscribeFeed(feed, ({ entries }) => (bob.kills = entries.map(({ $n }) => $n)));
    await eventually(() => [bob.kills?.length, bob.kills?.[0]], [20, 2]);
    const refused = await ann.backend.pushFeedEntry({ ...feed, action: "other", entry: 1 }).catch(({ cause }) => cause);
    expect(refused.reason).toBe("feed-not-allowed");
    await ann.run("earn");
    expect(await bob.backend.leaderboards.getTop({ serverId: bob.serverId, stat: "earned" })).toEqual([
      { userId: "ann", value: 1 },
    ]);
    bob.backend.chatSyncFor(bob.serverId).subscribe("global", (lines) => (bob.heard = lines[0]?.body));
    await ann.backend.chatSyncFor(ann.serverId).send("global", "hi");
    await eventually(() => bob.heard, "hi");
  });

  test("any string is an id, a key and a value", async () => {
    const { join } = open();
    for (const odd of ODD) {
      const player = await join(odd, { serverId: odd, attributes: { label: odd.slice(0, 100) } });
      expect([player.serverId, player.row.userId, player.room.label]).toEqual([odd, odd, odd.slice(0, 100)]);
      const paint = JSON.parse(`{"z":1,${JSON.stringify(odd)}:${JSON.stringify([odd])},"a":2}`);
      player.watch(odd);
      expect(await player.run("paint", { at: odd, paint })).toEqual({ ok: true });
      await eventually(() => JSON.stringify(player.chunks?.[0]?.flags.paint), JSON.stringify(paint));
      expect((await player.run("pay", { to: odd.slice(0, 9).repeat(2), amount: 1 })).detail).toBe(
        odd.slice(0, 9).repeat(2),
      );
      await player.leave();
    }
  });

  test("a value may have many fields, many elements and many levels", async () => {
    const ann = await open().join("ann");
    const wide = Object.fromEntries(Array.from({ length: 1100 }, (_, n) => [`k${n}`, n]));
    const deep = Array.from({ length: 20 }).reduce((inner) => ({ inner }), 0);
    const note = { wide, long: Array(9000).fill(1), deep };
    expect(await ann.run("note", note)).toEqual({ ok: true });
    expect(ann.row.session.note).toEqual(note);
  });
});
