import { expect, test } from "bun:test";
import { seededRng } from "../math/rng.js";
import { createSnapshotBuffer } from "./snapshotBuffer.js";

const blend = ({ before, after, alpha }) => before + (after - before) * alpha;

test("it blends the pair around a delayed moment, in whatever order they came, and holds at both ends", () => {
  const buffer = createSnapshotBuffer({ delayMs: 100, capacity: 8 });
  expect(buffer.sampleAt(0)).toBeNull();
  for (const atMs of [200, 0, 100]) buffer.push(atMs, atMs / 10);
  expect(buffer.sampleAt(225)).toEqual({ before: 10, after: 20, alpha: 0.25 });
  expect([0, 100, 300, 9000].map((nowMs) => blend(buffer.sampleAt(nowMs)))).toEqual([0, 0, 20, 20]);
});

test("it keeps only its capacity, and survives JSON and retuning", () => {
  const buffer = createSnapshotBuffer({ delayMs: 0, capacity: 3 });
  for (let n = 0; n < 10; n++) buffer.push(n, n);
  const other = createSnapshotBuffer({ delayMs: 50, capacity: 1 });
  other.restore(JSON.parse(JSON.stringify(buffer.snapshot())));
  expect([0, 8.5].map((nowMs) => blend(other.sampleAt(nowMs)))).toEqual([7, 8.5]);
  other.retune({ capacity: 2, delayMs: 1 });
  expect([0, 9.5].map((nowMs) => blend(other.sampleAt(nowMs)))).toEqual([8, 8.5]);
  expect(() => other.retune({ capacity: 0 })).toThrow("capacity");
  expect(() => other.push(NaN, 1)).toThrow("time");
});

test("it extrapolates briefly and comes back, but never blends or continues a jump", () => {
  const buffer = createSnapshotBuffer({ delayMs: 0, capacity: 8, extrapolateMs: 50, isJump: (a, b) => b - a > 10 });
  const at = (...times) => times.map((nowMs) => blend(buffer.sampleAt(nowMs)));
  buffer.push(0, 0);
  buffer.push(100, 4);
  expect(at(125, 150, 175, 200, 900)).toEqual([5, 6, 5, 4, 4]);
  buffer.push(200, 500);
  expect(at(199, 200, 225)).toEqual([4, 500, 500]);
});

test("its delay grows to cover jitter and shrinks after it, on clocks that disagree", () => {
  const buffer = createSnapshotBuffer({ delayMs: 0, capacity: 32 });
  const rng = seededRng("jitter");
  let sentMs = 0;
  let arrivesMs = 0;
  let nowMs = 0;
  /** Gives the share of drawn frames in which it had run dry. */
  function play(seconds, jitterMs) {
    let dry = 0;
    for (let frame = 0; frame < seconds * 100; frame++) {
      nowMs += 10;
      while (arrivesMs <= nowMs) {
        buffer.push(1e6 + sentMs, sentMs, arrivesMs);
        sentMs += 50;
        arrivesMs = Math.max(arrivesMs, sentMs + rng() * jitterMs);
      }
      const { before, after } = buffer.sampleAt(nowMs);
      if (before === after) dry++;
    }
    return dry / (seconds * 100);
  }
  play(5, 0);
  expect(buffer.delayMs()).toBe(50);
  play(5, 100);
  expect(play(20, 100)).toBeLessThan(0.01);
  expect(buffer.delayMs()).toBeWithin(130, 151);
  play(6, 0);
  expect(buffer.delayMs()).toBeCloseTo(50);
});
