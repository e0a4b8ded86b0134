import { expect, onTestFinished, test } from "bun:test";
import { defineGame } from "@jgengine/core";
import { wsPresence } from "@jgengine/core/runtime/adapter";
import { createSimulatedLink, createTestClock } from "@jgengine/core/testing";
import { memoryPersistence } from "../entries/host.js";
import { connectPresence, createGameHost, createHostRouter, loopbackPipe, socialOf } from "../index.js";

const META = { name: "<b>Ann</b>", level: 3, bag: ["axe"], story: "x".repeat(65) };
const game = defineGame({
  name: "hike",
  multiplayer: wsPresence(),
  commands: {
    step: { apply: (ctx, x) => void ctx.scene.entity.setPose(ctx.player.userId, { position: [x, 0, 0] }) },
    hide: { apply: (ctx, hidden) => void ctx.scene.entity.update(ctx.player.userId, { hidden }) },
  },
  loop: { onNewPlayer: (ctx, { userId }) => void ctx.scene.entity.spawn("hiker", { id: userId, meta: META }) },
});

function openTrail(hostOptions) {
  const clock = createTestClock();
  const host = createGameHost({ persistence: memoryPersistence(), scheduler: clock, now: clock.now, ...hostOptions });
  const router = createHostRouter({ host, scheduler: clock, authenticate: ({ token }) => token });
  const link = createSimulatedLink({ scheduler: clock });
  const worlds = [];
  onTestFinished(router.close);
  async function play(ms = 1000) {
    for (let played = 0; played < ms; played += 50) {
      for (const world of worlds) world.advance(0.05);
      await clock.advance(50);
    }
  }
  const settle = async (promise) => (await Promise.all([promise, play(200)]))[0];
  async function join(token, options) {
    const pipe = link.wrap(loopbackPipe(router));
    const joined = await settle(connectPresence({ game, pipe, token, scheduler: clock, ...options }));
    if (joined.ok) worlds.push(joined.world);
    return joined;
  }
  return { link, router, join, play, settle };
}

test("each player runs their own world, and sees the others' bodies outside it, unless they are hidden", async () => {
  const { join, play } = openTrail();
  const [{ world: ann }, { world: bob }] = [await join("ann"), await join("bob")];
  await ann.run("step", 2);
  await play();
  expect(bob.others()).toMatchObject([{ id: "ann", name: "hiker", position: [2, 0, 0] }]);
  expect(bob.others()[0].meta).toEqual({ name: "<b>Ann</b>", level: 3 });
  expect(bob.ctx.scene.entity.list()).toMatchObject([{ id: "player", position: [0, 0, 0] }]);
  for (const [hidden, seen] of [
    [true, 0],
    [false, 1],
  ]) {
    await ann.run("hide", hidden);
    await play();
    expect(bob.others()).toHaveLength(seen);
  }
});

test("the world goes on through a cut, has its room's chat, and closes when it is left or displaced", async () => {
  const { join, play, settle, link } = openTrail();
  const [{ world: ann }, { world: bob }] = [await join("ann"), await join("bob")];
  const statuses = [];
  const lines = [];
  ann.onStatus((status) => statuses.push(status));
  socialOf(bob).chatSync.subscribe(bob.serverId, "global", (all) => lines.splice(0, lines.length, ...all));
  link.cut();
  expect(await ann.run("step", 3)).toEqual({ ok: true });
  await play(2000);
  await settle(socialOf(ann).chatSync.send(ann.serverId, "global", "back"));
  expect(lines).toMatchObject([{ fromUserId: "ann", body: "back" }]);
  expect([bob.others()[0].position, bob.room.memberCount]).toEqual([[3, 0, 0], 2]);

  await settle(ann.close());
  expect([statuses, bob.others()]).toEqual([["reconnecting", "connected", "closed"], []]);
  await join("bob");
  expect([bob.closedBy.reason, await bob.run("step", 1)]).toEqual(["displaced", { ok: false, reason: "closed" }]);
});

test("a refusal gives its reason and no world, and a game that cannot start gives its place back", async () => {
  const { join } = openTrail({ slotsPerServer: 1, matchmaking: "singleton" });
  expect(await join(undefined)).toEqual({ ok: false, reason: "unauthorized" });
  const broken = defineGame({ name: "hike", loop: { onInit: () => JSON.parse("{") } });
  await expect(join("ann", { game: broken, onError() {} })).rejects.toThrow();
  expect((await join("bob")).ok).toBe(true);
  expect(await join("cat")).toMatchObject({ reason: "full" });
  await expect(connectPresence({ game, role: "spectator" })).rejects.toThrow('no option "role"');
});

test("a world that is closed by a listener of its room, as it takes its seat back, stays closed", async () => {
  const { join, play, link, router } = openTrail();
  const { world: ann } = await join("ann");
  const statuses = [];
  ann.onStatus((status) => statuses.push(status));
  link.set({ offline: true });
  link.cut();
  await join("bob", { pipe: loopbackPipe(router) });
  ann.onRoom(() => void ann.close());
  link.heal();
  await play(3000);
  expect([statuses, ann.status]).toEqual([["reconnecting", "closed"], "closed"]);
});
