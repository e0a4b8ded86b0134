import { expect, test } from "bun:test";
import { createSoloWorld, defineGame } from "@jgengine/core";
import { memorySaveBackend } from "@jgengine/core/game/saveStore";
import { createGameContext } from "@jgengine/core/runtime/gameContext";
import { createTestWorld } from "@jgengine/core/testing";
import { createCartridge } from "./runtime.js";
import { BOLT, drafting, play, QUIET, rats } from "./spec.fixture.js";

const SPEC = {
  ...QUIET,
  seed: 1,
  spawning: rats(6, 3),
  weapons: { bolt: { ...BOLT, cooldownMs: 300 } },
  progression: drafting({ maxStacks: 2, effect: { kind: "weaponLevel", weapon: "bolt" } }),
};

function gameOf(patch, more = {}) {
  const cart = createCartridge({ ...SPEC, ...patch });
  const { content, loop, commands } = cart;
  return { cart, game: defineGame({ name: "horde", simulation: { hz: 10 }, content, loop, commands, ...more }) };
}

const earn = (ctx, run, xp) =>
  ctx.scene.entity.spawn("xp_gem", { position: ctx.scene.entity.get(run.playerId).position, meta: { xp } });

async function solo(backend, userId?) {
  const { cart, game } = gameOf({ flow: { start: "gate" } }, { persist: { backend } });
  const world = createSoloWorld({ game, userId });
  await world.run("begin", {});
  const run = cart.run(world.ctx);
  const step = (count) => Array.from({ length: count }, () => world.advance(0.1));
  const state = () => [run.phase, run.playingSeconds, run.kills, run.level, run.offers, world.ctx.scene.entity.list()];
  return { world, run, step, state };
}

test.each([
  ["mid-run", 0, 0],
  ["mid-draft", 20, 1],
])("a run that is reloaded %s goes on as if it had not been", async (_, xp, offers) => {
  const backend = memorySaveBackend();
  const [first, unbroken] = [await solo(backend), await solo(memorySaveBackend())];
  for (const { world, run, step } of [first, unbroken]) {
    step(35);
    earn(world.ctx, run, xp);
    step(2);
  }
  await first.world.close();
  const second = await solo(backend);
  expect([second.run.offers.length, second.run.kills > 0]).toEqual([offers, true]);
  expect(second.state()).toEqual(unbroken.state());
  for (const { world, step } of [second, unbroken]) {
    for (let pick = 0; pick < 2; pick++) await world.run("chooseUpgrade", { offerId: "u0" });
    step(10);
  }
  expect(second.run.playingSeconds).toBeGreaterThan(4.5);
  expect(second.state()).toEqual(unbroken.state());
  await Promise.all([second.world.close(), unbroken.world.close()]);
});

test("another user's save gives a new run", async () => {
  const backend = memorySaveBackend();
  const ann = await solo(backend, "ann");
  ann.step(10);
  await ann.world.close();
  const bob = await solo(backend, "bob");
  expect([bob.run.playerId, bob.run.playingSeconds, bob.world.ctx.scene.entity.ids()]).toEqual(["bob", 0, ["bob"]]);
  await bob.world.close();
});

test("a watcher sees the run as it is, cannot command it, and starts anew when its player leaves", async () => {
  const { cart, game } = gameOf({});
  const world = createTestWorld({ game, clientHz: 10 });
  const [ann, bob] = [await world.join("ann"), await world.join("bob")];
  const seen = cart.run(bob.ctx);
  earn(world.ctx, cart.run(world.ctx), 10);
  await world.advance(500);
  expect([seen.playerId, seen.level, seen.isRunning]).toEqual(["ann", 2, false]);
  expect(await world.wait(bob.run("chooseUpgrade", { offerId: "u0" }))).toMatchObject({ reason: "not-your-run" });
  await world.wait(ann.run("chooseUpgrade", { offerId: "u0" }));
  await world.advance(300);
  expect(seen.weaponLevel("bolt")).toBe(2);
  await world.wait(ann.close());
  await world.advance(20_000);
  expect([seen.playerId, bob.ctx.scene.entity.get("ann"), seen.playingSeconds > 0]).toEqual(["bob", null, true]);
  await world.close();
});

test("a hosted run waits for its player, and its kills reach the leaderboard", async () => {
  const { cart, game } = gameOf({ rules: { killLeaderboardStat: "kills" } });
  const world = createTestWorld({ game, clientHz: 10 });
  const ann = await world.join("ann");
  await world.advance(4000);
  await world.wait(ann.close());
  await world.advance(20_000);
  const saved = cart.run(await world.saved());
  const top = await world.wait(world.host.getLeaderboardTop({ gameId: "horde", stat: "kills", scope: "global" }));
  expect(saved.kills).toBeGreaterThan(0);
  expect(top).toMatchObject([{ userId: "ann", value: saved.kills }]);
  const back = cart.run((await world.join("ann")).ctx);
  await world.advance(1000);
  expect(back.playingSeconds - saved.playingSeconds).toBeCloseTo(1, 0);
  expect(saved.playingSeconds).toBeCloseTo(4, 0);
  await world.close();
});

test("the loop can be called by hand", () => {
  const cart = createCartridge(SPEC);
  const player = { userId: "p1", isNew: true };
  const ctx = createGameContext({ definition: defineGame({ name: "bare" }), content: cart.content, player });
  cart.loop.onInit(ctx);
  cart.loop.onNewPlayer(ctx);
  for (let i = 0; i < 40; i++) cart.loop.onTick(ctx, 0.1);
  earn(ctx, cart.run(ctx), 10);
  cart.loop.onTick(ctx, 0.1);
  expect([cart.run(ctx).kills > 0, cart.chooseUpgrade(ctx, "u0")]).toEqual([true, null]);
});

test("the test kit gives a config's inventories to its rules", () => {
  const { ctx } = play({ inventories: { bag: { slots: 3 } } });
  expect(ctx.game.inventories.of("player").state("bag").slots).toHaveLength(3);
});

test("a rule that writes to the run's fields fails, rather than being ignored", () => {
  const { tick } = play({ systems: [(_ctx, run) => run.fields.magnetRadius++] });
  expect(() => tick(0.1)).toThrow(TypeError);
});
