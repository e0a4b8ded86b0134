// The child's side. It names each case before it starts, so that the parent knows the seed however the process ends.
import { writeSync } from "node:fs";
import { inspect } from "node:util";
import { getHeapStatistics } from "node:v8";
import { Worker } from "node:worker_threads";
import { isOwnError } from "./ownErrors.js";
import type { Job, News, Target, Trial } from "./target.js";

/** A thread, as a case that spins lets no timer fire. It counts CPU time, so that a busy machine raises no alarm. */
const WATCHDOG = `
const { writeSync } = require("node:fs");
const { progress, caseMs } = require("node:worker_threads").workerData;
const cpuMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
let [last, sinceMs, beats] = [0, 0, 0];
setInterval(() => {
  const now = Atomics.load(progress, 0);
  if (now !== last || now === 0) [last, sinceMs, beats] = [now, cpuMs(), 0];
  if (cpuMs() - sinceMs <= caseMs && ++beats < 1200) return;
  writeSync(1, '["fault","It hangs."]\\n');
  process.kill(process.pid, "SIGKILL");
}, 50);`;

const tell = (...news: News): void => void writeSync(1, `${JSON.stringify(news)}\n`);
const cpuMs = (): number => (process.cpuUsage().user + process.cpuUsage().system) / 1000;

/** Does the job that this process was started with. */
export async function serveTargets(targets: Readonly<Record<string, () => Promise<Target>>>): Promise<void> {
  const job: Job = JSON.parse(process.argv[2]);
  const { Dice } = await import("../simulate/dice.js");
  // It is 0 while a target is prepared, which is not timed.
  const progress = new Int32Array(new SharedArrayBuffer(4));
  new Worker(WATCHDOG, { eval: true, workerData: { progress, caseMs: job.caseMs } }).unref();

  function show<T>(input: T): T {
    if (job.shows) writeSync(2, `${inspect(input, { depth: 8, maxArrayLength: 2000, maxStringLength: 4000 })}\n`);
    return input;
  }

  async function attempt(trial: Trial, seed: number): Promise<News> {
    try {
      return [await trial(new Dice(seed), show)];
    } catch (error) {
      if (isOwnError(error)) return ["refused"];
      const lines = String(error instanceof Error ? error.stack : error).split("\n");
      const place = lines.filter((line) => /^\s+at (?!.*node:)/.test(line)).slice(0, 3);
      return ["fault", [`It throws ${lines[0].slice(0, 200)}`, ...place].join("\n")];
    }
  }

  for (const name of job.targets) {
    Atomics.store(progress, 0, 0);
    tell("case", name, job.seed);
    const trial = await (await targets[name]())();
    const endMs = cpuMs() + (job.cpuMs ?? Infinity);
    for (let done = 0; done < (job.cases ?? Infinity) && (done === 0 || cpuMs() < endMs); done++) {
      Atomics.store(progress, 0, done + 1);
      tell("case", name, job.seed + done);
      const news = await attempt(trial, job.seed + done);
      // Buffers are outside the heap, and so outside its cap.
      if (getHeapStatistics().external_memory > job.memoryMb * 2 ** 20) {
        tell("fault", "It runs out of memory.");
        process.exit(1);
      }
      tell(...news);
    }
  }
  process.exit(0);
}
