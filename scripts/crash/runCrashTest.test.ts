import { expect, test } from "bun:test";
import { spawnSync } from "node:child_process";
import { createHostedGameRunner } from "@jgengine/core/runtime/hostedGameRunner";
import { testLacking } from "../testing/postgres.fixture.js";
import { findPostgres } from "../testing/startPostgres.js";
import { audit } from "./audit.js";
import { bank } from "./bank.js";
import { runCrashTest } from "./runCrashTest.js";

const TIMEOUT_MS = 120_000;
const crash = (...args) => spawnSync(process.execPath, [`${import.meta.dir}/main.ts`, ...args], { encoding: "utf8" });

async function survives(store, faults) {
  const { recoveriesMs, answers, problems } = await runCrashTest({ store, kills: 8, seed: "1" });
  expect(problems).toEqual([]);
  expect(Object.fromEntries(Object.entries(recoveriesMs).map(([name, { length }]) => [name, length]))).toEqual(faults);
  expect(answers.ok).toBeGreaterThan(8 * 4);
}

test("transfers survive kills of a server on files", () => survives("files", { SIGKILL: 8 }), TIMEOUT_MS);

const ON_POSTGRES = "transfers survive kills and pauses of two hosts, and restarts of their Postgres";
const FAULTS = { SIGKILL: 4, SIGSTOP: 2, "database restart": 1, "database crash": 1 };
if (findPostgres()) test(ON_POSTGRES, () => survives("postgres", FAULTS), TIMEOUT_MS);
else testLacking(ON_POSTGRES, "This test restarts its server, so it needs PostgreSQL installed.");

test.each([
  ["early-ack", 3, /FAILED: \d+ acknowledged transfers are missing/],
  ["stale-ledger", 8, /FAILED: \d+ transfers were applied more than once/],
  ["torn-commit", 3, /FAILED: \w+ has \d+, but the transfers make/],
])(
  "a store with the flaw %s fails the run",
  (flaw, kills, problem) => {
    const { status, stdout } = crash("--store", "files", "--kills", `${kills}`, "--seed", "1", "--flaw", flaw);
    expect([status, stdout]).toEqual([1, expect.stringMatching(problem)]);
  },
  TIMEOUT_MS,
);

test("the audit finds gold from nowhere and a refusal that applied, and lets an unknown outcome go either way", () => {
  const runner = createHostedGameRunner({ definition: bank });
  const order = { id: "t", to: "bob", amount: 5 };
  const problems = (answer) => audit(runner.context(), [{ ...order, from: "ann", answer }]);
  expect(problems("outcome-unknown")).toEqual([]);
  runner.join("ann");
  runner.command("ann", "transfer", order);
  expect(problems("outcome-unknown")).toEqual([]);
  expect(problems("store-unavailable")).toEqual([expect.stringContaining("1 refused transfers were applied")]);
  runner.context().game.economy.grant("cat", "gold", 1);
  expect(problems("ok")).toContain("The total is 4001, not 4000.");
});

test.each([[["--kills", "0"]], [["--store", "tape"]], [["--kils", "3"]]])("the arguments %j are refused", (args) => {
  expect(crash(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(args[0]) });
});
