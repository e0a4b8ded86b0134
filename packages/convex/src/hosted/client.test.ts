import { expect, jest, onTestFinished, test } from "bun:test";
import { defineLeaderboard } from "@jgengine/core";
import { convex, convexPresence, ws } from "@jgengine/core/runtime/adapter";
import { defineScene } from "@jgengine/core/scene";
import {
  createChatFunctions,
  createGameServerFunctions,
  createLeaderboardFunctions,
  createPresenceFunctions,
  resolveConvexMultiplayer,
} from "../index.js";
import { hostOnConvex, yard } from "./hosted.fixture.js";

/** Joins through a client that counts its calls, and whose way to the host `through` may bend. */
async function connect(host, userId, { game = yard, through = (call) => call(), feedActions, ...options } = {}) {
  const real = host.client(userId);
  const calls = [];
  const errors = [];
  function mutation(reference, args) {
    calls.push(args);
    return through(() => real.mutation(reference, args), args);
  }
  const session = resolveConvexMultiplayer({
    game,
    gameId: "game",
    client: { ...real, mutation },
    force: true,
    feedActions,
  });
  const joined = await session.connect({
    game,
    serverId: "w",
    onError: (error) => errors.push(error.message),
    ...options,
  });
  return { ...joined, session, calls, errors };
}

/** Draws a frame each 20 ms, and gives how far along Z an entity was drawn in each. */
async function draw(host, worlds, id, ms) {
  const drawn = worlds.map(() => []);
  await host.settle();
  for (let left = ms; left > 0; left -= 20) {
    // Each pass runs every query again, which is slow.
    if ((Date.now() + 20) % 500 < 40) await host.pass(20);
    else jest.advanceTimersByTime(20);
    for (const [at, world] of worlds.entries()) {
      world.advance(0.02);
      drawn[at].push(Math.abs(world.ctx.sim.renderPose(id)[2]));
    }
  }
  return drawn;
}
const stridesOf = (path) => path.slice(1).map((z, at) => z - path[at]);

test("a command's writes show when it resolves, events are heard once, and the mirror is read-only", async () => {
  const host = hostOnConvex();
  const [{ world: ann, session }, { world: bob }] = [await connect(host, "ann"), await connect(host, "bob")];
  const heard = [];
  bob.ctx.game.events.on("news", (payload) => void heard.push(payload));
  expect([ann.userId, session.userId, ann.status, ann.isNew, ann.ctx.player.userId]).toEqual([
    "ann",
    "ann",
    "connected",
    true,
    "ann",
  ]);
  expect(await ann.run("tap")).toEqual({ ok: true });
  expect(ann.ctx.game.store.get("taps")).toBe(1);
  await ann.run("emit", ["hello", {}]);
  await host.pass(2000);
  expect(heard).toEqual(["hello"]);
  expect(await ann.run("set", ["key", Number.NaN])).toMatchObject({ reason: "invalid-input" });
  expect(() => ann.ctx.game.store.set("taps", 9)).toThrow("read-only");
  await bob.close();
  expect([bob.closedBy, ann.ctx.game.players.ids(), await bob.run("tap")]).toEqual([
    { reason: "left" },
    ["ann"],
    { ok: false, reason: "closed" },
  ]);
});

test("one's own avatar moves at once and ends where the host has it, and others see it glide", async () => {
  const host = hostOnConvex();
  const [{ world: ann }, { world: bob }] = [await connect(host, "ann"), await connect(host, "bob")];
  await draw(host, [ann, bob], "ann", 200);
  ann.setInput({ held: ["moveForward"] });
  const [own, seen] = await draw(host, [ann, bob], "ann", 2400);
  const speed = Math.abs(ann.ctx.scene.entity.get("ann").velocity[2]);
  expect(own[4]).toBeGreaterThan(0);
  for (const stride of stridesOf(own.slice(10))) expect(stride / 0.02).toBeCloseTo(speed, 0);
  // The first batch comes 800 ms in.
  for (const stride of stridesOf(seen.slice(42))) expect(stride / 0.02 / speed).toBeWithin(0.5, 1.2);
  ann.setInput({});
  const [stopped, arrived] = await draw(host, [ann, bob], "ann", 1700);
  const end = Math.abs(ann.ctx.scene.entity.get("ann").position[2]);
  for (const z of [stopped[10], stopped.at(-1), arrived.at(-1)]) expect(z).toBeCloseTo(end, 2);

  await ann.run("go", [15, 0, 0]);
  expect(bob.ctx.sim.renderPose("ann").slice(0, 3)).toEqual([15, 0, 0]);
});

test("input is sent only when it changes, turns ten times a second and a pointer once, and an idle page keeps its seat", async () => {
  const host = hostOnConvex();
  const { world, calls } = await connect(host, "ann");
  const play = async (ms, frameAt) => {
    calls.length = 0;
    for (let at = 0; at < ms; at += 25) {
      world.setInput(frameAt(at));
      jest.advanceTimersByTime(25);
    }
    await host.pass(1);
    return calls.length;
  };
  expect(await play(1000, () => ({ held: ["sprint"] }))).toBe(1);
  expect(await play(1000, (at) => ({ held: ["sprint"], look: { yaw: at, pitch: 0 } }))).toBeWithin(10, 12);
  expect(await play(3000, (at) => ({ pointer: { x: at / 3000, y: 0 } }))).toBeWithin(3, 5);
  await play(1000, () => ({}));
  calls.length = 0;
  await host.pass(21_000);
  expect([calls.length, world.status, await host.stored("leaves")]).toEqual([4, "connected", undefined]);
});

test("a key that stays down is held for as long as its page lives, and is pressed once", async () => {
  const host = hostOnConvex();
  const { world } = await connect(host, "ann");
  world.setInput({ held: ["tap"] });
  await host.settle();
  for (let second = 0; second < 7; second++) {
    await host.pass(1000);
    expect(await host.inspect((ctx) => ctx.game.players.input("ann").held)).toEqual(["tap"]);
  }
  expect(await host.stored("taps")).toBe(1);
});

test("a command whose answer is lost is sent again, and applies once", async () => {
  const host = hostOnConvex();
  let losses = 1;
  async function through(call, args) {
    const answer = await call();
    if (args.command && losses-- > 0) throw new Error("lost");
    return answer;
  }
  const { world, errors, calls } = await connect(host, "ann", { through });
  const running = world.run("tap");
  await host.pass(1000, 250);
  expect([await running, await host.stored("taps"), errors]).toEqual([{ ok: true }, 1, ["lost"]]);
  expect(calls.filter(({ command }) => command)).toHaveLength(2);
});

test("a page that is cut off says so, and past the grace period joins again with its input and commands", async () => {
  const host = hostOnConvex(yard, { graceMs: 6000 });
  let line = Promise.withResolvers();
  line.resolve();
  const { world } = await connect(host, "ann", { through: (call) => line.promise.then(call) });
  world.setInput({ held: ["sprint"] });
  await host.settle();
  line = Promise.withResolvers();
  await host.pass(6000);
  expect(world.status).toBe("reconnecting");
  const running = world.run("tap");
  await host.pass(2000);
  expect(await host.stored("leaves")).toBe(1);
  line.resolve();
  await host.pass(3000, 500);
  expect([await running, world.status, await host.stored("taps"), await host.stored("joins")]).toEqual([
    { ok: true },
    "connected",
    1,
    2,
  ]);
  expect(await host.inspect((ctx) => ctx.game.players.input("ann").held)).toEqual(["sprint"]);
});

test("a page leaves on pagehide, and is closed by a second page or a new version", async () => {
  const host = hostOnConvex();
  globalThis.window = new EventTarget();
  onTestFinished(() => delete globalThis.window);
  const [first, second] = [await connect(host, "ann"), await connect(host, "ann")];
  expect(first.world.closedBy).toEqual({ reason: "displaced" });
  window.dispatchEvent(new Event("pagehide"));
  await host.settle();
  expect([second.world.status, await host.stored("leaves")]).toEqual(["closed", 1]);

  const { world } = await connect(host, "ann");
  host.deploy({ ...yard, version: 2, migrations: { 2() {} } });
  await host.pass(1010);
  expect([world.closedBy.reason, (await connect(host, "ann")).reason]).toEqual(["reload-required", "reload-required"]);
});

test("a page has its game's authored objects, and must reload once the host has another scene", async () => {
  const gameAt = (x) => ({
    ...yard,
    scene: defineScene({ version: 1, objects: [{ id: "wall", catalogId: "wall", position: [x, 0, 9] }] }),
  });
  const host = hostOnConvex(gameAt(1));
  const { world } = await connect(host, "ann", { game: gameAt(1) });
  expect(world.ctx.scene.object.get("wall").position).toEqual([1, 0, 9]);
  host.deploy(gameAt(2));
  await host.pass(1010);
  const again = await connect(host, "ann", { game: gameAt(1) });
  expect([world.closedBy.reason, again.reason]).toEqual(["reload-required", "reload-required"]);
});

test("a live world's scores reach the leaderboards, and its members chat under socialId", async () => {
  const wins = defineLeaderboard("wins");
  const game = { ...yard, commands: { win: { apply: (ctx) => wins.add(ctx, ctx.player.userId, 2) } } };
  const host = hostOnConvex(game, {}, { chat: createChatFunctions(), leaderboard: createLeaderboardFunctions() });
  const { world, session } = await connect(host, "ann", { game });
  await world.run("win");
  await host.pass(2000);
  const top = await session.backend.leaderboards.getTop({ serverId: world.socialId, stat: "wins", scope: "server" });
  expect(top).toMatchObject([{ userId: "ann", value: 2 }]);
  expect(await session.backend.chatSyncFor(world.socialId).send("global", "hi")).toMatchObject({ ok: true });
  expect(await session.backend.chatSyncFor(world.serverId).send("global", "hi")).toMatchObject({ ok: false });
});

test("in a convexPresence game each page runs its own world, sees the others, and shares the named events", async () => {
  const game = { ...yard, multiplayer: convexPresence() };
  const runtime = createGameServerFunctions({ allowedFeedActions: ["news"] });
  const host = hostOnConvex(yard, {}, { runtime, presence: createPresenceFunctions() });
  const options = { game, serverId: undefined, feedActions: ["news"] };
  const [{ world: ann, session }, { world: bob }] = [
    await connect(host, "ann", options),
    await connect(host, "bob", options),
  ];
  await ann.run("go", [0, 0, 2]);
  await draw(host, [ann, bob], "player", 1200);
  expect(bob.others().map(({ id, name, position }) => [id, name, position])).toEqual([["ann", "hero", [0, 0, 2]]]);

  let entries: unknown[];
  session.backend.feeds.subscribeFeed({ serverId: ann.serverId, action: "news" }, (view) => ({ entries } = view));
  await ann.run("emit", ["hello", {}]);
  await host.settle();
  expect(entries).toEqual(["hello"]);
  await ann.close();
  await draw(host, [bob], "player", 600);
  expect([ann.status, bob.room.memberCount, bob.others()]).toEqual(["closed", 1, []]);
});

test("there is a session only for a Convex game with a deployment, and what it cannot do is refused by name", async () => {
  const host = hostOnConvex();
  const resolve = (multiplayer, more) =>
    resolveConvexMultiplayer({ game: { ...yard, multiplayer }, gameId: "game", ...more });
  const client = host.client();
  expect([resolve(ws(), { client }), resolve(undefined, { client }), resolve(convex(), { url: "" })]).toEqual([
    null,
    null,
    null,
  ]);
  expect(resolve(convex(), { client, userId: "ann" })).toMatchObject({
    gameId: "game",
    userId: "ann",
    feedActions: [],
  });
  expect(await connect(host, undefined)).toMatchObject({ ok: false, reason: "unauthorized" });
  expect(await connect(host, "ann", { role: "spectator" })).toMatchObject({ reason: "no-spectators" });
  await expect(connect(host, "ann", { code: "ABCDEF" })).rejects.toThrow("code means nothing");
});
