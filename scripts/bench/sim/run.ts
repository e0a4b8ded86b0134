import { createHeadlessRunner, defineGame, type GameContext, seededRng } from "@jgengine/core";
import { median, type Report, timed } from "../benchmark.js";
import { BareGrid } from "./bareGrid.js";

const HZ = 20;
const RADIUS = 5;
/** Entities per square metre, which gives each about eight neighbours. */
const DENSITY = 0.1;
const WARM_ROUNDS = 5;
const ROUNDS = 40;

interface Race {
  tick(measured: boolean): void;
  result(): { count: number; ms: number; bareMs: number; neighbours: number };
}

/** Measures what ids, transactions, change tracking and interpolation add to moving and asking who is near. */
export async function run(): Promise<Report> {
  const races = [createRace(10_000), createRace(100_000)];
  // The two sizes take turns as well, so that a slow spell of the machine falls on both.
  for (let round = -WARM_ROUNDS; round < ROUNDS; round++) {
    for (let tick = 0; tick < 10; tick++) races[0].tick(round >= 0);
    for (let tick = 0; tick < 2; tick++) races[1].tick(round >= 0);
  }
  const [small, large] = races.map((race) => race.result());
  return {
    figures: {
      overhead: small.ms / small.bareMs,
      growth: large.ms / small.ms,
      simMs: small.ms,
      simBareMs: small.bareMs,
    },
    targets: { overhead: { atMost: 3 }, growth: { atMost: 15 } },
    table: [small, large].map(({ count, ms, bareMs, neighbours }) => ({
      entities: count,
      "JGengine ms": ms,
      "bare arrays ms": bareMs,
      "neighbours each": neighbours,
    })),
  };
}

function createRace(count: number): Race {
  const side = Math.sqrt(count / DENSITY);
  const rng = seededRng("sim");
  const spots = Float64Array.from({ length: 2 * count }, () => rng() * side);
  const ids = Array.from({ length: count }, (_, i) => `e${i}`);
  const grid = new BareGrid(count, side);
  const found = [new Int32Array(count), new Int32Array(count)];

  function onInit(ctx: GameContext): void {
    for (const [i, id] of ids.entries()) {
      ctx.scene.entity.spawn("walker", { id, position: [spots[2 * i], 0, spots[2 * i + 1]] });
      grid.move(i, spots[2 * i], 0, spots[2 * i + 1]);
    }
  }

  function onTick({ scene: { entity } }: GameContext): void {
    for (let i = 0; i < count; i++) {
      entity.setPose(ids[i], { position: [spots[2 * i], 0, spots[2 * i + 1]] });
      found[0][i] = entity.inRadius(ids[i], RADIUS).length;
    }
  }

  function bareTick(): void {
    for (let i = 0; i < count; i++) {
      grid.move(i, spots[2 * i], 0, spots[2 * i + 1]);
      found[1][i] = grid.inRadius(i, RADIUS);
    }
  }

  const runner = createHeadlessRunner({
    definition: defineGame({ name: "sim", simulation: { hz: HZ }, loop: { onInit, onTick } }),
  });
  const contenders = [() => void runner.step(1 / HZ), bareTick];
  const samples: number[][] = [[], []];
  let ticks = 0;
  return {
    tick(measured) {
      for (const [at, spot] of spots.entries()) spots[at] = Math.min(side, Math.max(0, spot + (rng() - 0.5) * 0.5));
      for (const turn of ticks++ % 2 === 0 ? [0, 1] : [1, 0]) {
        const ms = timed(contenders[turn]);
        if (measured) samples[turn].push(ms);
      }
      const wrong = found[0].findIndex((neighbours, i) => neighbours !== found[1][i]);
      if (wrong >= 0)
        throw new Error(`${ids[wrong]} has ${found[1][wrong]} neighbours, but inRadius gave ${found[0][wrong]}.`);
    },
    result() {
      const neighbours = found[0].reduce((sum, each) => sum + each, 0) / count;
      return { count, ms: median(samples[0]), bareMs: median(samples[1]), neighbours };
    },
  };
}
