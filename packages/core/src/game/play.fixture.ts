import { defineGame } from "./defineGame.js";
import { createHeadlessRunner } from "./headlessRunner.js";

/** A headless game at 20 Hz with one player, "ann", and a list of the failures that it reported. */
export function play(config = {}) {
  const failures = [];
  const runner = createHeadlessRunner({
    definition: defineGame({ name: "test", simulation: { hz: 20 }, ...config }),
    player: { userId: "ann" },
    onError: (error, source) => failures.push(`${source}: ${error.message}`),
  });
  const { ctx } = runner;
  const steps = (count, input) => {
    for (let i = 0; i < count; i++) runner.step(0.05, input);
  };
  return { runner, ctx, entity: ctx.scene.entity, object: ctx.scene.object, failures, steps };
}

/** Strings that are special somewhere: as a property, a path, or in UTF-8. */
export const AWKWARD_STRINGS = ["", "__proto__", "constructor", "0", "\0", "\ud800", "../a", "é😀", "x".repeat(10_000)];
