import { median, type Report } from "../benchmark.js";
import { type Backend, fileBackend, sqlBackend } from "./backends.js";
import { hostedBank } from "./hostedBank.js";
import { type LargeWorldCosts, measureLargeWorlds } from "./largeWorlds.js";
import { customersOf } from "./transfers.js";

const ROUND_MS = 1500;
const ROUNDS = 5;

interface Result extends LargeWorldCosts {
  readonly perSecond: number;
  readonly baselinePerSecond: number;
  readonly speedup: number;
  readonly loadGrowth: number;
}

/** Measures what acknowledging a command after fsync costs, and how saving and loading grow with the world. */
export async function run(): Promise<Report> {
  const file = await measure(await fileBackend());
  const sql = await measure(await sqlBackend());
  return {
    figures: {
      fileSpeedup: file.speedup,
      sqlSpeedup: sql.speedup,
      bytesPerSmallSave: Math.max(file.smallSaveBytes, sql.smallSaveBytes),
      loadGrowth: Math.max(file.loadGrowth, sql.loadGrowth),
      filePerSecond: file.perSecond,
      fileBaselinePerSecond: file.baselinePerSecond,
      sqlPerSecond: sql.perSecond,
      sqlBaselinePerSecond: sql.baselinePerSecond,
    },
    targets: {
      fileSpeedup: { atLeast: 10 },
      sqlSpeedup: { atLeast: 5 },
      bytesPerSmallSave: { atMost: 1024 },
      loadGrowth: { atMost: 12 },
    },
    table: Object.entries({ files: file, Postgres: sql }).map(([store, result]) => ({
      store,
      "transfers/s": result.perSecond,
      "baseline/s": result.baselinePerSecond,
      "small save bytes": result.smallSaveBytes,
      "load 10,000 ms": result.loadMs[0],
      "load 100,000 ms": result.loadMs[1],
    })),
  };
}

async function measure(backend: Backend): Promise<Result> {
  try {
    const [perSecond, baselinePerSecond] = await race(backend);
    const costs = await measureLargeWorlds(backend);
    const [speedup, loadGrowth] = [perSecond / baselinePerSecond, costs.loadMs[1] / costs.loadMs[0]];
    return { ...costs, perSecond, baselinePerSecond, speedup, loadGrowth };
  } finally {
    await backend.destroy();
  }
}

/** The median transfers per second of JGengine and of the baseline, which take turns after a round to warm up. */
async function race(backend: Backend): Promise<number[]> {
  const contenders = [
    customersOf("JGengine", await hostedBank(backend.createPersistence)),
    customersOf("The baseline", await backend.createBaseline()),
  ];
  const samples: number[][] = [[], []];
  for (let round = 0; round <= ROUNDS; round++) {
    for (const turn of round % 2 === 0 ? [0, 1] : [1, 0]) {
      const perSecond = await contenders[turn].pay(ROUND_MS);
      if (round > 0) samples[turn].push(perSecond);
    }
  }
  for (const customers of contenders) await customers.verify();
  return samples.map(median);
}
