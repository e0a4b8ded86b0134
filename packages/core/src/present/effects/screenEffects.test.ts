import { expect, test } from "bun:test";
import { createScreenEffects } from "./screenEffects.js";

function opacities(effects, ...steps) {
  return steps.map((seconds) => {
    effects.advance(seconds);
    return Math.round(1000 * (effects.composite()[0]?.opacity ?? -0.001)) / 1000;
  });
}

test.each([
  ["flash", [1, 0.844, 0.5, 0.156, -0.001]],
  ["fade", [0, 0.5, 1, 0.5, -0.001]],
])("a %s eases, and ends", (kind, expected) => {
  const effects = createScreenEffects();
  effects.add({ kind, opacity: 1, durationMs: 1000 });
  expect(opacities(effects, 0, 0.25, 0.25, 0.25, 0.25)).toEqual(expected);
});

test("one that holds stays until it is cleared, and another of its label goes on from where it was", () => {
  const effects = createScreenEffects();
  const low = { kind: "vignette", label: "low", color: "#f00", durationMs: 1000, hold: true };
  effects.add({ ...low, opacity: 0.4 });
  expect(opacities(effects, 0.5, 60)).toEqual([0.2, 0.4]);
  effects.add({ ...low, opacity: 0.8 });
  effects.clear("other");
  expect(opacities(effects, 0.5, 9)).toEqual([0.6, 0.8]);
  expect(effects.composite()).toMatchObject([{ label: "low", color: 0xff0000, region: "edges" }]);
  effects.clear("low");
  expect(opacities(effects, 0.5, 0.5)).toEqual([0.4, -0.001]);
});

test("a flood keeps to eight reused objects, and spares what holds", () => {
  const effects = createScreenEffects();
  const seen = new Set();
  effects.add({ kind: "fade", hold: true });
  for (let i = 0; i < 50; i++) {
    effects.add({ kind: "flash", label: `${i}` });
    for (const effect of effects.composite()) seen.add(effect);
  }
  expect(effects.composite().map(({ label }) => label)).toEqual(["fade", "43", "44", "45", "46", "47", "48", "49"]);
  expect(seen.size).toBe(8);
});
