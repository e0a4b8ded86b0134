import { expect, test } from "bun:test";
import { defineGame } from "../game/defineGame.js";
import { createSoloWorld } from "../game/soloWorld.js";
import { memorySaveBackend } from "../persist/saveBackend.js";
import { createTestWorld } from "../testing/world/createTestWorld.js";
import { createHostedGameRunner } from "./hostedGameRunner.js";

const gameWith = (apply, fields) =>
  defineGame({
    name: "keys",
    simulation: { hz: 20 },
    input: { use: ["KeyE"] },
    commands: { use: { apply } },
    ...fields,
  });

test.each([
  ["a cut", (_, ann) => ann.link.cut()],
  ["a restart", (world) => world.restart()],
  ["a crash", (world) => world.crash()],
  [
    "a stall that lets its input expire",
    async (world, ann) => {
      ann.link.set({ stalled: "up" });
      await world.advance(2000);
      expect(world.ctx.game.players.input("ann").held).toEqual([]);
      world.heal();
    },
  ],
])("a key that stays down through %s runs its command once, and is held again", async (_, fault) => {
  const game = gameWith((ctx) => ctx.game.economy.grant("ann", "uses", 1));
  const world = createTestWorld({ game, seed: 1 });
  const ann = await world.join("ann");
  const uses = () => world.ctx.game.economy.balance("ann", "uses");
  ann.setInput({ held: ["use"] });
  await world.advance(2000);
  await fault(world, ann);
  await world.advance(3000);
  expect([uses(), world.ctx.game.players.input("ann").held]).toEqual([1, ["use"]]);

  ann.setInput({ held: [] });
  ann.setInput({ held: ["use"] });
  await world.advance(500);
  expect(uses()).toBe(2);
  await world.close();
});

test("a hosted world that is reset keeps what its players hold now", () => {
  let resets = 0;
  const reset = (ctx) => {
    resets++;
    ctx.hydrate(start);
  };
  const runner = createHostedGameRunner({ definition: gameWith(reset) });
  for (const userId of ["ann", "bob"]) runner.join(userId);
  runner.input("bob", { held: ["moveForward"] });
  runner.tick(0.05);
  const start = runner.snapshot();
  runner.input("bob", { held: [] });
  runner.tick(0.05);
  for (let step = 0; step < 5; step++) {
    runner.input("ann", { held: ["use"] });
    runner.tick(0.05);
  }
  expect([resets, runner.context().game.players.input("bob").held]).toEqual([1, []]);
});

test("a key that loads a solo save does so once while it is down", async () => {
  const loads = [];
  const persist = { backend: memorySaveBackend(), mode: "manual" };
  const world = createSoloWorld({ game: gameWith((ctx) => void loads.push(ctx.game.save.load()), { persist }) });
  await world.ctx.game.save.save();
  world.setInput({ held: ["use"] });
  for (let step = 0; step < 5; step++) {
    world.advance(0.05);
    await Promise.all(loads);
  }
  expect([loads.length, world.ctx.input.held()]).toEqual([1, ["use"]]);
});
