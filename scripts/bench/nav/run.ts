import { distanceBetween, seededRng, type Vec3 } from "@jgengine/core";
import { createNavMesh } from "@jgengine/core/nav/navMesh";
import { DEFAULT_QUERY_FILTER, FindPathResultFlags, findPath } from "navcat";
import { cpuTimed, median, type Report } from "../benchmark.js";
import { createCrowd } from "./crowds.js";
import { createHerd } from "./herds.js";
import { bakeTown, toNavcat } from "./town.js";

const QUERIES = 1000;
const ROUNDS = 5;
const WARM_TICKS = 40;
const TICKS = 60;

/** Races navcat over the same polygons and queries, and measures how a step grows with the number of agents. */
export async function run(): Promise<Report> {
  const { polygons, ms, lengths } = await racePaths();
  const crowds = [createCrowd(1000), createCrowd(10_000)];
  const herds = [createHerd(1000), createHerd(10_000)];
  const samples: number[][] = [[], [], [], []];
  for (let tick = -WARM_TICKS; tick < TICKS; tick++) {
    for (const [at, crowd] of [...crowds, ...herds].entries()) {
      const took = crowd.tick();
      if (tick >= 0) samples[at].push(took);
    }
  }
  if (crowds.some((crowd) => crowd.arrivals() === 0)) throw new Error("No agent arrived.");
  if (herds.some((herd) => herd.flights() === 0)) throw new Error("No animal fled.");
  const [few, many, fewAnimals, manyAnimals] = samples.map(median);
  return {
    figures: {
      speedup: ms[1] / ms[0],
      pathLengthRatio: lengths[0] / lengths[1],
      agentGrowth: many / few,
      herdGrowth: manyAnimals / fewAnimals,
      navMs: ms[0],
      navcatMs: ms[1],
    },
    targets: {
      speedup: { atLeast: 1 },
      pathLengthRatio: { atMost: 1.02 },
      agentGrowth: { atMost: 15 },
      herdGrowth: { atMost: 15 },
    },
    table: [
      { work: `${QUERIES} paths over ${polygons} polygons`, "JGengine ms": ms[0], "navcat ms": ms[1] },
      { work: "a step of 1,000 agents", "JGengine ms": few, "navcat ms": "" },
      { work: "a step of 10,000 agents", "JGengine ms": many, "navcat ms": "" },
      { work: "a step of 1,000 animals", "JGengine ms": fewAnimals, "navcat ms": "" },
      { work: "a step of 10,000 animals", "JGengine ms": manyAnimals, "navcat ms": "" },
    ],
  };
}

async function racePaths(): Promise<{ polygons: number; ms: number[]; lengths: number[] }> {
  const data = await bakeTown();
  const [mesh, peer] = [createNavMesh(data), toNavcat(data)];
  const rng = seededRng("nav");
  const queries: [Vec3, Vec3][] = [];
  while (queries.length < QUERIES) {
    const [from, to] = [mesh.randomPoint(rng), mesh.randomPoint(rng)];
    if (mesh.isReachable(from, to)) queries.push([from, to]);
  }
  const contenders = [
    (from: Vec3, to: Vec3): readonly Vec3[] => mesh.findPath(from, to).points,
    (from: Vec3, to: Vec3): readonly Vec3[] => {
      const { path, flags } = findPath(peer, [...from], [...to], [0.1, 0.5, 0.1], DEFAULT_QUERY_FILTER);
      return flags & FindPathResultFlags.COMPLETE_PATH ? path.map(({ position }) => position) : [];
    },
  ];
  const lengths = contenders.map((find, contender) => {
    let length = 0;
    for (const [from, to] of queries) {
      const points = find(from, to);
      const name = `The path of ${["JGengine", "navcat"][contender]} from ${from} to ${to}`;
      if (distanceBetween(points.at(-1) ?? from, to) > 0.01) throw new Error(`${name} falls short.`);
      for (const [at, point] of points.slice(1).entries()) {
        if (mesh.raycast(points[at], point)?.hit !== false) throw new Error(`${name} leaves the mesh.`);
        length += distanceBetween(points[at], point);
      }
    }
    return length;
  });
  const samples: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    for (const turn of round % 2 === 0 ? [0, 1] : [1, 0]) {
      samples[turn].push(cpuTimed(() => void queries.map(([from, to]) => contenders[turn](from, to))));
    }
  }
  return { polygons: data.polygons.length, ms: samples.map(median), lengths };
}
