import { expect, test } from "bun:test";
import { createSculptedGround } from "./sculptedGround.js";

const stroke = (brush, more) => ({ brush, radius: 8, strength: 1, points: [[0, 0]], ...more });
const slope = (x) => x / 2;
const ground = (below, ...strokes) => createSculptedGround(below, { strokes }).heightAt;

test("a dab raises its middle by its strength, half as much halfway out, and nothing beyond its radius", () => {
  const heightAt = ground(slope, stroke("raise", { strength: 2, points: [[-16, -16]] }));
  const rises = [-25, -20, -16, -12, -8].map((x) => heightAt(x, -16) - slope(x));
  expect(rises).toEqual([0, 1, 2, 1, 0]);
  expect(ground(slope, stroke("raise"), stroke("lower"))(1.5, 2.5)).toBe(0.75);
});

test("flattening levels to a height, or to the ground where the stroke began", () => {
  expect(ground(slope, stroke("flatten", { height: 3 }))(0, 0)).toBe(3);
  expect(
    ground(
      slope,
      stroke("flatten", {
        points: [
          [4, 0],
          [40, 0],
        ],
      }),
    )(40, 0),
  ).toBe(2);
});

test("smoothing wears down a spike evenly, and leaves a slope alone", () => {
  const smooth = stroke("smooth", { points: Array(10).fill([0, 0]) });
  const heightAt = ground(() => 0, stroke("raise", { radius: 1, strength: 10 }), smooth);
  expect(heightAt(0, 0)).toBeLessThan(0.5);
  expect(heightAt(2, 0)).toBeGreaterThan(0.05);
  expect(heightAt(2, 0)).toBeCloseTo(heightAt(0, -2), 12);
  expect(ground(slope, smooth)(3, 1)).toBeCloseTo(1.5, 12);
});

test("a stroke applied as it is drawn gives the ground that loading it gives", () => {
  const whole = stroke("flatten", {
    strength: 0.5,
    points: [
      [0, 0],
      [2, 0],
      [4, 1],
    ],
  });
  const live = createSculptedGround(slope);
  for (let at = 0; at < 3; at++) live.apply({ ...whole, points: whole.points.slice(0, at + 1) }, at);
  expect(live.heightAt(3.3, 0.4)).toBe(ground(slope, whole)(3.3, 0.4));
});
