import { expect, test } from "bun:test";
import { clamp, lerp, lerpAngle, smoothstep } from "../index.js";

test("clamp keeps what is within its ends, and gives the nearer end for the rest", () => {
  expect([-3, -1, 0.5, 2, Infinity].map((value) => clamp(value, -1, 2))).toEqual([-1, -1, 0.5, 2, 2]);
});

test("lerp meets both ends, and goes on beyond them", () => {
  expect([0, 0.25, 1, 1.5].map((t) => lerp(10, 2, t))).toEqual([10, 8, 2, -2]);
});

test("lerpAngle turns the short way, across the half turn and whatever whole turns lie between", () => {
  expect(lerpAngle(3, -3, 0.5)).toBeCloseTo(Math.PI, 12);
  expect(lerpAngle(-3, 3, 0.5)).toBeCloseTo(-Math.PI, 12);
  expect(lerpAngle(0, 1 + 6 * Math.PI, 0.25)).toBeCloseTo(0.25, 12);
});

test("smoothstep eases from 0 to 1 in either direction, and is a step if its ends meet", () => {
  expect([0, 2, 3, 4, 6, 9].map((value) => smoothstep(2, 6, value))).toEqual([0, 0, 5 / 32, 0.5, 1, 1]);
  expect([smoothstep(6, 2, 3), smoothstep(1, 1, 0), smoothstep(1, 1, 2)]).toEqual([27 / 32, 0, 1]);
});
