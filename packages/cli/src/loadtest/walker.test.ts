import { expect, test } from "bun:test";
import { Walker } from "./walker.js";

/** Walks for a minute in a world that steps every 50 ms and obeys input `delayMs` late, and gives the latencies. */
function latenciesWith(delayMs, speed = 1) {
  const [inputs, latencies] = [[], []];
  let [nowMs, x] = [0, 0];
  const player = { possession: { active: (id) => id } };
  const ctx = { player, sim: { tick: () => nowMs / 50 }, scene: { entity: { get: () => ({ position: [x, 0, 0] }) } } };
  const setInput = ({ held }) => inputs.push({ atMs: nowMs, held });
  const walker = new Walker({ ctx, userId: "ann", setInput }, (ms) => latencies.push(ms));
  for (; nowMs < 60_000; nowMs += 50) {
    if (inputs.findLast(({ atMs }) => atMs + delayMs <= nowMs)?.held.length > 0) x += speed;
    walker.onFrame(nowMs);
    walker.advance(nowMs);
  }
  return latencies;
}

test.each([50, 400, 3000])("a delay of %d ms is measured as just that, again and again", (delayMs) => {
  const latencies = latenciesWith(delayMs);
  expect(latencies.length).toBeGreaterThan(5);
  expect(new Set(latencies)).toEqual(new Set([delayMs]));
});

test("an avatar that cannot move gives no sample", () => {
  expect(latenciesWith(50, 0)).toEqual([]);
});
