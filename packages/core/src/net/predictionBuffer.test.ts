import { expect, test } from "bun:test";
import { createPredictionBuffer } from "./predictionBuffer.js";

const RIGHT = { held: ["right"] };
const step = ({ x }, { held }, dt) => ({ x: x + (held.includes("right") ? dt : 0) });
const create = (config) => createPredictionBuffer({ initial: { x: 0 }, step, maxTicks: 8, dt: 1, ...config });

test("a confirmation replaces what it covers, and the later steps are replayed on it", () => {
  const buffer = create({ startTick: 10, snapThreshold: 5 });
  for (const dt of [undefined, undefined, 2]) buffer.record(RIGHT, dt);
  expect([buffer.tick(), buffer.state()]).toEqual([13, { x: 4 }]);
  expect(buffer.reconcile(11, { x: 1 })).toEqual({ error: 0, replayed: 2, snapped: false, state: { x: 4 } });
  expect(buffer.reconcile(12, { x: 1.5 })).toEqual({ error: 0.5, replayed: 1, snapped: false, state: { x: 3.5 } });
  expect(buffer.reconcile(12, { x: 9.5 })).toEqual({ error: 8, replayed: 1, snapped: true, state: { x: 11.5 } });
});

test("an old confirmation is ignored, and one from beyond the prediction moves it there", () => {
  const buffer = create({ startTick: 10 });
  buffer.record(RIGHT);
  expect(buffer.reconcile(9, { x: 50 }).state).toEqual({ x: 1 });
  expect([buffer.reconcile(20, { x: 2 }).replayed, buffer.tick(), buffer.record(RIGHT)]).toEqual([0, 20, { x: 3 }]);
});

test("history and replay stay within maxTicks, and no step is lost", () => {
  const buffer = create();
  for (let i = 0; i < 100; i++) buffer.record(RIGHT);
  const { confirmedTick, confirmed, predicted, records } = buffer.snapshot();
  expect([confirmedTick, confirmed, predicted, records.length]).toEqual([92, { x: 92 }, { x: 100 }, 8]);
});

test("it takes a state that its caller stepped, and goes on from a snapshot", () => {
  const buffer = create();
  expect(buffer.record(RIGHT, 1, { x: 7 })).toEqual({ x: 7 });
  const other = create();
  other.restore(JSON.parse(JSON.stringify(buffer.snapshot())));
  expect([other.state(), other.reconcile(0, { x: 0 }).state]).toEqual([{ x: 7 }, { x: 1 }]);
  expect(() => create({ maxTicks: 0 })).toThrow("maxTicks");
});
