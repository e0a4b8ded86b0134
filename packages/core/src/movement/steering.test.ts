import { expect, test } from "bun:test";
import { accelerate, leadPoint, seek, separation, steerToward, steerYaw, yawForward, yawRight } from "./steering.js";

const near = (values) => values.map((value) => expect.closeTo(value, 6));
const O = [0, 0, 0];

test("steering right turns forward toward the right hand, and a point on that side asks for it", () => {
  expect(yawForward(steerYaw(0.3, 1, Math.PI, 0.5))).toEqual(near(yawRight(0.3)));
  expect(
    [
      [-1, 0, 0],
      [1, 0, 0],
      [0, 0, 1],
    ].map((goal) => steerToward(O, 0, goal)),
  ).toEqual([1, -1, 0]);
});

test("seeking slows on arrival, separation pushes by nearness, and acceleration is bounded", () => {
  expect([seek(O, [3, 9, 4], 10), seek(O, [3, 9, 4], -10, 10), seek(O, O, 1)]).toEqual([
    near([6, 0, 8]),
    near([-3, 0, -4]),
    O,
  ]);
  expect(
    separation(
      O,
      [
        [1, 0, 0],
        [0, 0, -3],
        [9, 0, 0],
      ],
      4,
      4,
    ),
  ).toEqual(near([-3, 0, 1]));
  expect([accelerate(O, [30, 0, 40], 10, 0.5), accelerate(O, [1, 0, 0], 10, 0.5)]).toEqual([
    near([3, 0, 4]),
    near([1, 0, 0]),
  ]);
});

test.each([
  ["crosses", [3, 0, 0], 5, [3, 0, 4]],
  ["comes at the same speed", [0, 0, -5], 5, [0, 0, 2]],
  ["outruns it", [0, 0, 9], 5, [0, 0, 22]],
  ["stands", O, 5, [0, 0, 4]],
])("the lead on a target that %s", (_, velocity, speed, point) => {
  expect(leadPoint(O, speed, { position: [0, 0, 4], velocity })).toEqual(near(point));
});
