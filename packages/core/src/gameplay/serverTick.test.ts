import { expect, test } from "bun:test";
import { accrueSince, planServerTick, tickRunCount } from "./serverTick.js";

const systems = [
  { id: "rent", intervalMs: 1000 },
  { id: "__proto__", intervalMs: 300 },
];

test("time beyond the cap is forfeited, and a clock that went back pays nothing twice", () => {
  expect(accrueSince(100, 350)).toEqual({ elapsedMs: 250, anchorMs: 350 });
  expect(accrueSince(100, 9000, { capMs: 500 })).toEqual({ elapsedMs: 500, anchorMs: 9000 });
  expect(accrueSince(100, 40)).toEqual({ elapsedMs: 0, anchorMs: 100 });
  expect(accrueSince(100, 40, { stepMs: 10 })).toEqual({ elapsedMs: 0, anchorMs: 100 });
});

test("collecting more often than the step loses nothing", () => {
  let [anchorMs, totalMs] = [0, 0];
  for (let now = 0; now <= 10_500; now += 700) {
    const accrual = accrueSince(anchorMs, now, { stepMs: 1000 });
    anchorMs = accrual.anchorMs;
    totalMs += accrual.elapsedMs;
  }
  expect([anchorMs, totalMs]).toEqual([10_000, 10_000]);
});

test("an uneven heartbeat gives each system its own rate, after a first run at once", () => {
  let anchors = {};
  const runs = [0, 0];
  for (let now = 0; now <= 9100; now += 700) {
    const plan = planServerTick(systems, anchors, now);
    anchors = plan.anchors;
    for (const [index, { id }] of systems.entries()) runs[index] += tickRunCount(plan, id);
  }
  expect(runs).toEqual([1 + 9, 1 + 30]);
});

test("a stall is made up for only so far, and the anchors of removed systems are dropped", () => {
  const plan = planServerTick([systems[0]], { rent: 0, gone: 5 }, 60_400);
  expect(plan).toEqual({ due: [{ id: "rent", runs: 3 }], anchors: { rent: 60_000 } });
  expect(planServerTick([systems[0]], plan.anchors, 60_999).due).toEqual([]);
  expect(tickRunCount(planServerTick(systems, { rent: 0 }, 60_400, { maxCatchUp: 100 }), "rent")).toBe(60);
});

test("a wrong argument throws with its name", () => {
  expect(() => accrueSince(undefined, 5)).toThrow("anchorMs");
  expect(() => accrueSince(0, 5, { capMs: 10, stepMs: 20 })).toThrow("capMs");
  expect(() => planServerTick([{ id: "a", intervalMs: 0 }], {}, 0)).toThrow('intervalMs of "a"');
  expect(() => planServerTick([systems[0], systems[0]], {}, 0)).toThrow("Two systems");
  expect(() => planServerTick(systems, {}, NaN)).toThrow("nowMs");
});
