import { expect, test } from "bun:test";
import { createHostedGameRunner } from "../host/hostedGameRunner.js";
import { scenario } from "../host/scenario.fixture.js";
import { createRuntimeSave } from "../persist/runtimeSave.js";
import { memorySaveBackend } from "../persist/saveBackend.js";
import { manualTimers } from "../persist/timers.fixture.js";
import { defineGame } from "./defineGame.js";
import { play } from "./play.fixture.js";
import { createSoloWorld } from "./soloWorld.js";

function solo(backend, { userId, persist, ...config } = {}) {
  const failures = [];
  const scheduler = manualTimers();
  const game = defineGame({
    name: "test",
    persist: { backend, scheduler, ...persist },
    commands: {
      earn: { apply: (ctx) => ctx.game.economy.grant(ctx.player.userId, "gold", 1) },
      rest: { apply: (ctx) => [ctx.game.save.checkpoint(), ctx.game.store.set("rested", true)] },
    },
    loop: {
      onNewPlayer: (ctx, player) => ctx.scene.entity.spawn("hero", { id: player.userId }),
      onPlayerLeave: (ctx, player) => ctx.scene.entity.despawn(player.userId),
    },
    ...config,
  });
  const world = createSoloWorld({ game, userId, onError: (error) => failures.push(error.message) });
  const gold = () => world.ctx.game.economy.balance(world.userId, "gold");
  return { world, ctx: world.ctx, scheduler, failures, gold };
}

test("a solo world loads before its first command, autosaves, and saves as it closes", async () => {
  const backend = memorySaveBackend();
  const first = solo(backend);
  await first.world.run("earn");
  first.scheduler.fire();
  await first.ctx.game.save.slots();

  const second = solo(backend);
  await second.world.run("earn");
  second.world.setInput({ held: ["moveForward"] });
  second.world.advance(1);
  await second.world.close();

  const third = solo(backend);
  await third.world.run("earn");
  third.world.advance(1);
  expect([third.gold(), third.ctx.scene.entity.get("player").position, third.failures]).toEqual([
    3,
    [0, 0, expect.closeTo(5)],
    [],
  ]);
});

test("in manual mode only a checkpoint is kept, with the whole of the command that asked for it", async () => {
  const backend = memorySaveBackend();
  const first = solo(backend, { persist: { mode: "manual" } });
  await first.world.run("rest");
  await first.ctx.game.save.slots();
  await first.world.run("earn");
  await first.world.close();
  const second = solo(backend, { userId: "other" });
  await second.world.run("earn");
  expect([second.ctx.game.store.get("rested"), second.ctx.game.economy.balance("player", "gold")]).toEqual([true, 0]);
  expect([second.ctx.game.players.ids(), second.ctx.scene.entity.ids()]).toEqual([["other"], ["other"]]);
});

test("a save goes through the game's migrations, and one that fails or is newer is kept", async () => {
  const backend = memorySaveBackend();
  const playOnce = async (config) => {
    const { world, gold, failures } = solo(backend, config);
    await world.run("earn");
    await world.close();
    return [gold(), failures[0]];
  };
  const migrations = { 2: (ctx) => ctx.game.economy.grant("player", "gold", 100) };
  await playOnce({});
  const broken = { 2: (ctx) => migrations[2](ctx) ?? ctx.game.store.set("k", NaN) };
  expect(await playOnce({ version: 2, migrations: broken })).toEqual([
    1,
    expect.stringContaining("migration to 2 failed"),
  ]);
  expect(await playOnce({ version: 2, migrations })).toEqual([102, undefined]);
  expect(await playOnce({})).toEqual([1, expect.stringContaining("newer-save")]);
  expect(await playOnce({ version: 2, migrations })).toEqual([103, undefined]);
});

test("only a solo game that asks for saves has them", () => {
  expect(play().ctx.game.save).toBeUndefined();
  expect(play({ persist: { mode: "manual" } }).ctx.game.save.slot()).toBe("default");
  expect(
    createHostedGameRunner({ definition: defineGame({ name: "x", persist: true }) }).context().game.save,
  ).toBeUndefined();
  expect(() => defineGame({ name: "x", persist: { mod: "manual" } })).toThrow('The nearest is "mode"');
});

test("a runtime save of any context brings back the same hash", async () => {
  const backend = memorySaveBackend();
  const [played, fresh] = [play(scenario.game), play(scenario.game)];
  for (let tick = 0; tick < 100; tick++) [scenario.act(tick, played.runner), played.steps(1)];
  await createRuntimeSave({ target: played.ctx, backend, mode: "manual" }).save();
  await createRuntimeSave({ target: fresh.ctx, backend, mode: "manual" }).load();
  expect(fresh.ctx.sim.hash()).toBe(played.ctx.sim.hash());
});
