import { expect, test } from "bun:test";
import { anglesOf, invertQuat, quatFromAngles, rotate } from "./quat.js";

const closeTo = (values) => values.map((value) => expect.closeTo(value, 6));

test("a quarter turn of yaw takes forward to the left, and its inverse takes it back", () => {
  const turn = quatFromAngles(0, Math.PI / 2, 0);
  expect(rotate(turn, [0, 0, 1])).toEqual(closeTo([1, 0, 0]));
  expect(rotate(invertQuat(turn), [1, 0, 0])).toEqual(closeTo([0, 0, 1]));
});

test("pitch is taken before yaw", () => {
  expect(rotate(quatFromAngles(Math.PI / 2, Math.PI / 2, 0), [0, 1, 0])).toEqual(closeTo([1, 0, 0]));
});

test("angles come back from their rotation", () => {
  expect(anglesOf(quatFromAngles(0.3, -2.5, 1.1))).toEqual(closeTo([0.3, -2.5, 1.1]));
});

test("looking straight down, yaw takes up the roll", () => {
  expect(anglesOf(quatFromAngles(Math.PI / 2, 0.7, 0.2))).toEqual(closeTo([Math.PI / 2, 0.5, 0]));
});
