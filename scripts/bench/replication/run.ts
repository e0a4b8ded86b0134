import { setImmediate as nextTurn, setTimeout as pause } from "node:timers/promises";
import { mean, median, type Report, timed } from "../benchmark.js";
import { createColyseus } from "./colyseus.js";
import { CHECKED_CLIENTS, type Contender, Crowd, HZ, type Workload } from "./crowd.js";
import { createOurs, type Ours } from "./ours.js";

const WORKLOADS: readonly Workload[] = [
  { name: "room", entities: 1000, movers: 1000, clients: 32, side: 256, warmTicks: 4000 },
  { name: "world", entities: 10_000, movers: 2000, clients: 200, side: 1024, radius: 64, warmTicks: 700 },
  { name: "idle", entities: 100_000, movers: 2000, clients: 200, side: 3238, radius: 64, warmTicks: 300 },
];
/** Memory is measured after these, before the peer exists. */
const SETTLING_TICKS = 300;
const TICKS = 300;
const JOINS = 100;

interface Tally {
  readonly ms: number[];
  bytes: number;
}

/** Compares the cost of a tick's writes, interest management and encoding with that of Colyseus. */
export async function run(): Promise<Report> {
  const figures: Record<string, number> = {};
  const table: Record<string, string | number>[] = [];
  for (const workload of WORKLOADS) {
    const { name, entities, clients } = workload;
    const crowd = new Crowd(workload);
    const empty = await usedBytes();
    const ours = await createOurs(crowd);
    for (let tick = 0; tick < SETTLING_TICKS; tick++) {
      crowd.step();
      ours.tick();
      ours.collect();
    }
    const heapPerEntity = ((await usedBytes()) - empty) / entities;
    const [own, peer] = await race(crowd, ours);
    const joinMs = await timeJoins(ours, clients);
    await ours.close();

    const perTick = ({ bytes }: Tally): number => bytes / clients / TICKS;
    figures[`${name}Speedup`] = median(peer.ms) / median(own.ms);
    figures[`${name}Ms`] = median(own.ms);
    figures[`${name}PeerMs`] = median(peer.ms);
    figures[`${name}Bytes`] = perTick(own);
    figures[`${name}PeerBytes`] = perTick(peer);
    figures[`${name}JoinMs`] = joinMs;
    if (name === "idle") figures.heapPerEntity = heapPerEntity;
    for (const [contender, tally] of Object.entries({ JGengine: own, Colyseus: peer })) {
      const times = { "median ms": median(tally.ms), "mean ms": mean(tally.ms) };
      table.push({ workload: name, contender, ...times, "bytes per client per tick": perTick(tally) });
    }
  }
  figures.joinGrowth = figures.idleJoinMs / figures.worldJoinMs;
  const targets = {
    roomSpeedup: { atLeast: 2 },
    worldSpeedup: { atLeast: 15 },
    idleSpeedup: { atLeast: 8 },
    roomBytes: { atMost: 7000 },
    worldBytes: { atMost: 290 },
    idleBytes: { atMost: 60 },
    joinGrowth: { atMost: 2 },
    heapPerEntity: { atMost: 300 },
  };
  return { figures, targets, table };
}

/** Runs both contenders on the same steps, taking turns to go first, and checks what their clients end up with. */
async function race(crowd: Crowd, ours: Ours): Promise<Tally[]> {
  const contenders: Contender[] = [ours, createColyseus(crowd)];
  const tallies = contenders.map((): Tally => ({ ms: [], bytes: 0 }));
  for (const contender of contenders) contender.collect();
  for (let tick = 0; tick < crowd.workload.warmTicks; tick++) {
    await nextTurn();
    crowd.step();
    for (const contender of contenders) {
      contender.tick();
      contender.collect();
    }
  }
  for (let tick = 0; tick < TICKS; tick++) {
    crowd.step();
    for (const turn of tick % 2 === 0 ? [0, 1] : [1, 0]) {
      // A server sleeps between ticks, and wakes to cold caches.
      await pause(1000 / HZ / 2);
      tallies[turn].ms.push(timed(contenders[turn].tick));
      tallies[turn].bytes += contenders[turn].collect();
    }
  }
  for (let client = 0; client < CHECKED_CLIENTS; client++) {
    crowd.check("JGengine", client, ours.seenBy(client), 1 / 256, 0.002);
    crowd.check("Colyseus", client, contenders[1].seenBy(client), 1e-3, 1e-5);
  }
  return tallies;
}

async function timeJoins(ours: Ours, first: number): Promise<number> {
  const samples: number[] = [];
  for (let client = first; client < first + JOINS; client++) {
    const start = performance.now();
    await ours.join(client);
    samples.push(performance.now() - start);
  }
  return median(samples);
}

async function usedBytes(): Promise<number> {
  if (!globalThis.gc) throw new Error("Run Node with --expose-gc, as npm run bench does.");
  // Array buffers are freed a moment after the collection that finds them dead.
  for (let round = 0; round < 3; round++) {
    globalThis.gc();
    await pause(20);
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
