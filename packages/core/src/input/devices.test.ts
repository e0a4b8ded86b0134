import { expect, test } from "bun:test";
import { readGamepads } from "./gamepad.js";
import { createTouchGestures } from "./touchGestures.js";

const moved = (pads, tuning) => Object.fromEntries(Object.entries(readGamepads(pads, tuning)).filter(([, v]) => v));

test("a stick's dead zone is round, its travel starts from zero, and a diagonal is no longer than 1", () => {
  expect(moved([{ axes: [0.1, -0.1, 0.14, 0], buttons: [] }])).toEqual({});
  // Halfway from 0.15 to 0.95, along a 3-4-5 triangle.
  expect(moved([{ axes: [0.33, -0.44], buttons: [] }])).toEqual({ PadLeftStickRight: 0.3, PadLeftStickUp: 0.4 });
  expect(moved([{ axes: [-0.75, 1], buttons: [] }])).toEqual({ PadLeftStickLeft: 0.6, PadLeftStickDown: 0.8 });
});

test("each stick has its curve, and triggers their own dead zone", () => {
  const pad = { axes: [0.55, 0, 0.55, 0], buttons: [0, 0, 0, 0, 0, 0, 0.04, 0.5] };
  expect(moved([pad])).toEqual({ PadLeftStickRight: 0.5, PadRightStickRight: 0.25, PadRightTrigger: 0.5 });
  expect(moved([pad], { curve: 3, lookCurve: 1, triggerDeadZone: 0.6 })).toEqual({
    PadLeftStickRight: 0.125,
    PadRightStickRight: 0.5,
  });
  expect(() => readGamepads([], { deadZone: 1 })).toThrow("gamepad.deadZone");
});

test("several pads merge, and junk from one is at rest", () => {
  const junk = { axes: [Number.NaN, Infinity], buttons: [Number.NaN, 7] };
  expect(moved([junk, { axes: [], buttons: [1] }])).toEqual({ PadSouth: 1, PadEast: 1 });
});

function listen() {
  const heard = [];
  const names = ["stick", "drag", "pinch", "tap"];
  const hear = (name) => [name, (...args) => heard.push([name, ...args])];
  return { gestures: createTouchGestures(Object.fromEntries(names.map(hear))), take: () => heard.splice(0) };
}

test("the stick floats where its finger lands, while a second finger in its zone drags", () => {
  const { gestures, take } = listen();
  gestures.start(1, 80, 300, true);
  gestures.start(2, 90, 200, true);
  take();
  gestures.move(1, 80, 100);
  gestures.move(2, 120, 195);
  gestures.end(1);
  gestures.end(2);
  expect(take()).toEqual([
    ["stick", { centerX: 80, centerY: 300, x: 0, y: -1 }],
    ["drag", 30, -5],
    ["stick", null],
  ]);
});

test("two fingers pinch, the one that is left drags without a jump, and only a lone still finger taps", () => {
  const { gestures, take } = listen();
  gestures.start(1, 100, 100, false);
  gestures.start(2, 150, 100, false);
  gestures.move(2, 200, 100);
  gestures.end(2);
  gestures.move(1, 101, 100);
  gestures.end(1);
  for (const isCancelled of [true, false]) {
    gestures.start(3, 5, 6, false);
    gestures.end(3, isCancelled);
  }
  expect(take()).toEqual([
    ["pinch", 2, 25, 0],
    ["drag", 1, 0],
    ["tap", 5, 6],
  ]);
});
