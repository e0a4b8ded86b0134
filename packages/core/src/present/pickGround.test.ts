import { expect, test } from "bun:test";
import { pickGround } from "./pickGround.js";

const pick = (origin, direction, heightAt) => pickGround({ origin, direction, maxDistance: 100 }, heightAt);

test("a ray meets the near side of a hill, and nothing in the sky or out of reach", () => {
  const hill = (x) => Math.max(0, 5 - Math.abs(x - 20));
  expect(pick([0, 2, 0], [1, 0, 0], hill)).toBeCloseTo(17, 4);
  expect(pick([0, 3, 0], [0, -3, 4], hill)).toBeCloseTo(5, 4);
  expect([pick([0, 2, 0], [1, 1, 0], hill), pick([0, 200, 0], [0, -1, 0], hill)]).toEqual([null, null]);
});

test("a ray that starts underground must come out first", () => {
  expect(pick([0, 2, 0], [1, 0, 0], (x) => Math.abs(x - 10))).toBeCloseTo(12, 4);
});
