import type { GameContext } from "@jgengine/core";
import { type ChunkToGenerate, defineStreaming, type GeneratedObject } from "@jgengine/core/world/streaming";
import { spawnAnimal } from "./animals.js";
import { heightAt, isInValley, SHORE_HEIGHT, SNOW_EDGE, surfaceAt } from "./terrain.js";
import { type Growth, type Plot, valleyGrowth, wildKind } from "./valley.js";

/** A chunk has this many plots along each side, and one thing at most grows on each. */
const PLOTS = 11;
/** How many animals a chunk tries to place. */
const HERD = { valley: 28, wilds: 8 };

function kindOn(plot: Plot): string | undefined {
  if (heightAt(plot.x, plot.z) < -0.5) return plot.roll < 0.12 ? "shoal" : undefined;
  const kind = wildKind(plot);
  if (plot.z < SNOW_EDGE || kind === undefined) return kind;
  return plot.roll < 0.15 ? "boulder" : plot.roll < 0.45 ? "snowPine" : undefined;
}

function wildGrowth({ x: left, z: near, size, rng }: ChunkToGenerate): Growth[] {
  // Each keeps to the middle of its plot, so that none meets another.
  const within = (index: number): number => ((index + 0.2 + 0.6 * rng()) * size) / PLOTS;
  return Array.from({ length: PLOTS * PLOTS }).flatMap((_, at) => {
    const [x, z] = [left + within(at % PLOTS), near + within(Math.floor(at / PLOTS))];
    const plot = { x, z, roll: rng(), rotation: rng() * 2 * Math.PI };
    const kind = isInValley(x, z) ? undefined : kindOn(plot);
    return kind ? { kind, ...plot } : [];
  });
}

function generate(chunk: ChunkToGenerate): GeneratedObject[] {
  const isInside = ({ x, z }: Growth): boolean =>
    Math.floor(x / chunk.size) === chunk.cx && Math.floor(z / chunk.size) === chunk.cz;
  return [...wildGrowth(chunk), ...valleyGrowth().filter(isInside)].map(({ kind, x, z, rotation }) => ({
    catalogId: kind,
    position: [x, surfaceAt(x, z), z],
    rotationY: rotation,
  }));
}

function populate(ctx: GameContext, { x: left, z: near, size, rng }: ChunkToGenerate): void {
  const count = isInValley(left + size / 2, near + size / 2) ? HERD.valley : HERD.wilds;
  for (let i = 0; i < count; i++) {
    const [x, z, roll] = [left + size * rng(), near + size * rng(), rng()];
    const height = heightAt(x, z);
    if (Math.abs(height) < SHORE_HEIGHT) continue;
    spawnAnimal(ctx, height < 0 ? "duck" : roll < 0.6 && z < SNOW_EDGE ? "sheep" : "rabbit", { x, z });
  }
}

/** Trees, stones, shoals and animals come with their chunk, and go when nobody is near. Only what changed is saved. */
export const wilds = defineStreaming({ seed: "commons", radius: 128, generate, populate });
