import { expect, test } from "bun:test";
import { advanceStepCadence } from "./stepCadence.js";

function walk(distances, config) {
  let state = null;
  return distances.map((distance) => {
    const result = advanceStepCadence(state, distance, { stride: 1, firstStep: 0.5, ...config });
    state = result.state;
    return result;
  });
}

test("steps follow distance, however it is cut into frames", () => {
  for (const frames of [1, 7, 105, 1000]) {
    const results = walk(Array(frames).fill(10.5 / frames));
    expect(results.reduce((sum, { steps }) => sum + steps, 0)).toBe(11);
    expect(results.at(-1).state.nextFoot).toBe("right");
  }
});

test("feet alternate, and the first step from rest comes sooner", () => {
  const feet = walk([0.5, 0.5, 0.5, 0, 0.5, 2, 1]).map(({ foot }) => foot);
  expect(feet).toEqual(["left", null, "right", null, "left", "right", "right"]);
});

test("strideScale stretches the stride, and a wrong number throws", () => {
  expect(walk([5], { strideScale: 2 })[0].steps).toBe(3);
  expect(() => walk([-1])).toThrow("distance");
  expect(() => walk([1], { stride: 0 })).toThrow("stride");
});
