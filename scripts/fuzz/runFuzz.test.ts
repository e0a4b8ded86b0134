import { expect, test } from "bun:test";
import { join } from "node:path";
import { runFuzz } from "./runFuzz.js";
import { TARGETS } from "./targets.js";

test("every parser decodes or refuses each damaged input", async () => {
  const tallies = await runFuzz({ targets: Object.keys(TARGETS), seed: 0, cases: 20 });
  const seen = [...tallies].map(([name, { decoded, refused, faults }]) => [name, decoded + refused, faults]);
  expect(seen).toEqual(Object.keys(TARGETS).map((name) => [name, 20, []]));
  // A target whose valid input has gone stale refuses everything.
  expect([...tallies].filter(([, { decoded }]) => decoded === 0)).toEqual([]);
});

test("a hang, a blow-up and a foreign exception are each caught with their seed, and a refusal is not", async () => {
  const problems = {
    spins: "It hangs",
    waits: "It hangs",
    fillsHeap: "out of memory",
    takesBuffer: "out of memory",
    throwsLater: "It ends the process",
    readsUndefined: "It throws TypeError: Cannot read properties of undefined",
  };
  const job = { targets: [...Object.keys(problems), "refuses"], seed: 10, cases: 4, caseMs: 300, memoryMb: 32 };
  const tallies = await runFuzz(job, join(import.meta.dir, "flawed.fixture.ts"));
  for (const [name, problem] of Object.entries(problems)) {
    expect([name, tallies.get(name).faults]).toEqual([name, [{ seed: 12, problem: expect.stringContaining(problem) }]]);
  }
  expect(tallies.get("refuses")).toEqual({ decoded: 3, refused: 1, faults: [] });
});
