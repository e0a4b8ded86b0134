import { expect, test } from "bun:test";
import { createInputRecorder } from "./inputRecorder.js";

test("a frame is in force from its tick until the next, whatever order they came in", () => {
  const recorder = createInputRecorder();
  const held = ["b"];
  recorder.record(5, { held: ["replaced"] });
  recorder.record(2, { held: ["a"] });
  recorder.record(5, { held });
  held.push("later");
  expect([1, 2, 4, 5, 99].map((tick) => recorder.frameAt(tick)?.held.join() ?? null)).toEqual([
    null,
    "a",
    "a",
    "b",
    "b",
  ]);
  expect(recorder.frames().map(({ tick }) => tick)).toEqual([2, 5]);
});

test("contents survive JSON, and bad ones leave the recorder as it was", () => {
  const recorder = createInputRecorder();
  recorder.record(3, { held: ["jump"], look: { yaw: 1, pitch: 0 } });
  const saved = JSON.parse(JSON.stringify(recorder.snapshot()));
  recorder.clear();
  expect(recorder.frameAt(3)).toBeNull();
  recorder.restore(saved);
  expect(() => recorder.restore({ frames: [{ tick: 1.5, frame: {} }] })).toThrow("whole number of at least 0, not 1.5");
  expect(() => recorder.record(3, { held: "jump" })).toThrow("held");
  expect(recorder.snapshot()).toEqual(saved);
});
