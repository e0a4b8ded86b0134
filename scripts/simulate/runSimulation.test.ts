import { expect, test } from "bun:test";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { tempTree } from "../testing/tempTree.fixture.js";
import { FLAWS } from "./flaws.js";
import { runSimulation } from "./runSimulation.js";

const TIMEOUT_MS = 120_000;
const SIGNS = {
  "stale-ledger": /was answered ok, and applied 2 times/,
  "torn-commit": /the total of gold is off/,
  "lost-receipts": /was answered ok, and applied 0 times/,
  "lost-command": /never settled: a stall/,
  "leaked-seat": /a seat has leaked/,
  "frozen-mirror": /mirror differs in/,
  "second-hook": /ann's hooks do not pair up/,
  gossip: /was sent ann's secret/,
};

test.each([0, 1, 2, 3, 4, 5, 6, 7])("the system converges and keeps its books (seed %d)", async (seed) => {
  const { problems, answers } = await runSimulation(seed);
  expect(problems).toEqual([]);
  expect(answers.ok).toBeGreaterThan(0);
});

// Each of these once failed. What a seed does shifts as the engine changes, so each fault has a direct test too.
test.each([["a first join whose hello was held up was refused as closed", 133]])(
  "no longer: %s (seed %d)",
  async (_, seed) => {
    expect((await runSimulation(seed)).problems).toEqual([]);
  },
);

test.each(Object.keys(FLAWS))(
  "the planted flaw %s is found",
  async (name) => {
    let problems = "";
    for (let seed = 0; seed < 40 && !SIGNS[name].test(problems); seed++) {
      problems = (await runSimulation(seed, FLAWS[name])).problems.join("\n");
    }
    expect(problems).toMatch(SIGNS[name]);
  },
  TIMEOUT_MS,
);

test(
  "a seed gives the same run on Node and Bun",
  async () => {
    const entry = JSON.stringify(join(import.meta.dir, "runSimulation.ts"));
    const folder = tempTree({
      "main.ts": `import { runSimulation } from ${entry};\nconsole.log(JSON.stringify(await runSimulation(1)));`,
    });
    await Bun.build({ entrypoints: [join(folder, "main.ts")], target: "node", outdir: folder, naming: "main.mjs" });
    const { stdout, stderr } = spawnSync("node", [join(folder, "main.mjs")], { encoding: "utf8" });
    expect(stderr).toBe("");
    expect(JSON.parse(stdout)).toEqual(await runSimulation(1));
  },
  TIMEOUT_MS,
);
