import { expect, test } from "bun:test";
import { defineGame } from "../game/defineGame.js";
import { createHostedGameRunner } from "./hostedGameRunner.js";

const start = (config, options) =>
  createHostedGameRunner({ definition: defineGame({ name: "test", ...config }), ...options });

test("without a seed, each hosted world draws its own secret one, which is saved", () => {
  const [first, second] = [start(), start()];
  const restored = start({}, { restore: first.snapshot() });
  expect(first.context().sim.hash()).toBe(second.context().sim.hash());
  const [a, b, c] = [first, second, restored].map((runner) => runner.context().rng());
  expect([a === b, a === c]).toEqual([false, true]);
});

test("the deepest value that each writer takes can be loaded again", () => {
  const nest = (depth) => (depth === 0 ? 1 : [nest(depth - 1)]);
  const writers = [
    (ctx, value) => ctx.game.store.set("deep", value),
    (ctx, value) => ctx.scene.entity.update("npc", { meta: value }),
    (ctx, value) => ctx.scene.entity.blackboard.set("npc", "deep", value),
    (ctx, value) => ctx.scene.object.place("sign", 0, 0, 0, { state: { value } }),
    (ctx, value) => ctx.time.schedule(9, "write", value),
  ];
  for (const apply of writers) {
    const config = {
      commands: { write: { apply } },
      loop: { onInit: (ctx) => ctx.scene.entity.spawn("npc", { id: "npc" }) },
    };
    const runner = start(config, { onError() {} });
    const depth = [65, 64, 63].find(
      (depth) => runner.context().game.commands.run("write", nest(depth)).status === "applied",
    );
    expect([63, 64]).toContain(depth);
    expect(start(config, { restore: runner.snapshot() }).snapshot()).toEqual(runner.snapshot());
  }
});

test("a load keeps the saved order of keys, even where onInit wrote the same data in another", () => {
  const config = { loop: { onInit: (ctx) => ctx.game.store.set("turns", { ann: 1, bob: 1 }) } };
  const first = start(config);
  first.context().game.store.set("turns", { bob: 1, ann: 1 });
  const turns = start(config, { restore: first.snapshot() }).context().game.store.get("turns");
  expect(Object.keys(turns)).toEqual(["bob", "ann"]);
});

test("hydrating a running world keeps who is in it, and its hooks still pair up", () => {
  const log = [];
  const runner = start({
    loop: {
      onNewPlayer: (_, { userId }) => log.push(`+${userId}`),
      onPlayerLeave: (_, { userId }) => log.push(`-${userId}`),
    },
  });
  runner.join("ann");
  const earlier = runner.snapshot();
  runner.leave("ann");
  runner.join("bob");
  log.length = 0;
  runner.context().hydrate(earlier);
  expect([runner.members(), log]).toEqual([["bob"], ["-ann", "+bob"]]);
});
