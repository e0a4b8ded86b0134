import { expect, test } from "bun:test";
import { createInputRecorder } from "../input/inputRecorder.js";
import { range } from "../replay/range.fixture.js";
import { createHeadlessRunner } from "./headlessRunner.js";
import { createContextSimSnapshot, createSimSnapshotRegistry } from "./simSnapshot.js";

test("a registry restores the contributors that a snapshot has, in order", () => {
  const registry = createSimSnapshotRegistry();
  const restored = [];
  const add = (id) => registry.register({ id, capture: () => `${id}!`, restore: (data) => restored.push(data) });
  const [remove] = ["gone", "b", "__proto__"].map(add);
  const snapshot = registry.capture();
  remove();
  add("late");
  registry.restore(snapshot);
  expect(restored).toEqual(["b!", "__proto__!"]);
  expect(registry.ids()).toEqual(["b", "__proto__", "late"]);
  expect(() => add("b")).toThrow('"b" is already registered');
  expect(() => registry.register({ id: "x", capture() {} })).toThrow('restore of "x" must be a function');
  expect(() => registry.restore(null)).toThrow("must be an object");
});

test("recorded input from a context's snapshot gives the same world, here and in a new one", () => {
  const [runner, other] = [0, 1].map(() => createHeadlessRunner({ definition: range() }));
  runner.step(0.13, { held: ["moveLeft"] });
  const snapshot = JSON.parse(JSON.stringify(createContextSimSnapshot(runner.ctx).capture()));
  const recorder = createInputRecorder();
  for (let i = 0; i < 100; i++) {
    const frame = { held: i % 3 ? ["moveForward", "jump"] : ["shoot"], look: { yaw: i / 9, pitch: 0 } };
    recorder.record(runner.tick() + 1, frame);
    runner.step(0.05, frame);
  }
  const ending = (each) => [each.ctx.sim.hash(), each.ctx.sim.alpha()];
  const expected = ending(runner);
  for (const each of [runner, other]) {
    createContextSimSnapshot(each.ctx).restore(snapshot);
    expect(each.tick()).toBe(2);
    for (let i = 0; i < 100; i++) each.step(0.05, recorder.frameAt(each.tick() + 1));
    expect(ending(each)).toEqual(expected);
  }
});
