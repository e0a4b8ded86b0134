import { expect, test } from "bun:test";
import { resolveMusicState } from "./musicState.js";

const tiers = [
  { intensity: 0, theme: null },
  { intensity: 2, theme: "tense", holdMs: 200 },
  { intensity: 5, theme: "boss", holdMs: 300 },
];

/** The theme after each 100 ms, with the state passed through JSON. */
function themes(intensities) {
  let state = null;
  return intensities.map((intensity) => {
    state = JSON.parse(JSON.stringify(resolveMusicState(state, intensity, 100, { tiers, release: 1 })));
    return state.theme;
  });
}

test("music climbs at once, and comes down after its hold, past any tiers between", () => {
  expect(themes([-1, 5, 0, 0, 0, 2])).toEqual([null, "boss", "boss", "boss", null, "tense"]);
});

test("an intensity within the release margin is not calm, and starts the hold again", () => {
  expect(themes([2, 1.5, 1.5, 1.5, 1, 1.5, 1, 1])).toEqual([...Array(7).fill("tense"), null]);
});

test("a state of a longer ladder starts again, and a wrong ladder or intensity throws", () => {
  expect(resolveMusicState({ tier: 7, theme: "gone", calmMs: 0 }, 2, 0, { tiers }).theme).toBe("tense");
  expect(() => resolveMusicState(null, 0, 0, { tiers: [] })).toThrow("music.tiers");
  expect(() => resolveMusicState(null, 0, 0, { tiers: tiers.toReversed() })).toThrow("tiers[1].intensity");
  expect(() => resolveMusicState(null, Number.NaN, 0, { tiers })).toThrow("intensity");
});
