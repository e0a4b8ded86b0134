// The valley's layout comes from fixed seeds, not from `ctx.rng`, so it is the same in every world.

import { type GameContext, seededRng } from "@jgengine/core";
import type { Animal } from "./animals.js";
import { BEACON_ID } from "./beacon.js";
import { BEACON_KINDS } from "./catalog.js";
import { MARKET_ID } from "./gathering.js";
import { objectsNear, type Spot } from "./nearby.js";
import { GREEN_RADIUS, heightAt, lengthOf, patches, SHORE_HEIGHT, VALLEY_SIZE } from "./terrain.js";
import { ARRIVAL_SPOTS } from "./villagers.js";
import { wariness } from "./wariness.js";

export const BEACON_SPOT: Spot = { x: 0, z: 17 };
export const MARKET_SPOT: Spot = { x: -8, z: 9 };

/** A random place, with its height and a number from 0 up to 1 for choosing what goes there. */
interface Plot extends Spot {
  readonly height: number;
  readonly roll: number;
  readonly rotation: number;
}

function* plots(seed: string, count: number, side = VALLEY_SIZE - 4): Generator<Plot> {
  const random = seededRng(seed);
  for (let i = 0; i < count; i++) {
    const [x, z] = [(random() - 0.5) * side, (random() - 0.5) * side];
    yield { x, z, height: heightAt(x, z), roll: random(), rotation: random() * 2 * Math.PI };
  }
}

/** Metres from the middle of the paths, which join the arrival spots, the market and the beacon. */
export function distanceToPath(x: number, z: number): number {
  const lane = lengthOf(x + 0.8 * patches(z, 0, 9), Math.max(0, Math.abs(z + 2) - 19));
  const spur = lengthOf(Math.max(0, Math.abs(x + 4) - 4), z - 6.5);
  return Math.min(lane, spur, lengthOf(x - BEACON_SPOT.x, z - BEACON_SPOT.z) - 3.4);
}

function wildKind({ x, z, height, roll }: Plot): string | undefined {
  if (height < SHORE_HEIGHT + 0.2 || lengthOf(x, z) < GREEN_RADIUS) return undefined;
  if (roll < 0.05) return "boulder";
  if (roll < 0.11) return "bush";
  // Woods stand in patches with meadows between, and keep clear of where the camera starts.
  const woodiness = patches(x + 40, z, 30) + height / 12 - (lengthOf(x, z + 16) < 18 ? 2 : 0);
  if (roll > 0.3 + 0.6 * woodiness) return undefined;
  if (height + 3 * patches(x, z, 9) > 6) return "pine";
  return ["oak", "birch", "oak", "maple", "oak", "pine", "cherry"][Math.floor(roll * 1000) % 7];
}

function plantKind({ x, z, height, roll }: Plot): string | undefined {
  if (height < -0.35 || distanceToPath(x, z) < 1.6) return undefined;
  if (height < SHORE_HEIGHT) return "reeds";
  if (roll < 0.4) return "grass";
  const bed = patches(z, x, 14) + roll - 0.7;
  return bed > 0.35 ? "poppies" : bed > 0 ? "daisies" : bed > -0.35 ? "buttercups" : "lupins";
}

export const ANIMALS: readonly Animal[] = [...plots("animals", 110, 120)].flatMap(({ x, z, height, roll }, index) => {
  if (Math.abs(height) < SHORE_HEIGHT) return [];
  return { id: `animal-${index}`, kind: height < 0 ? "duck" : roll < 0.6 ? "sheep" : "rabbit", home: { x, z } };
});

export function growValley(ctx: GameContext): void {
  const { entity, object } = ctx.scene;
  const place = (kind: string, { x, z }: Spot, options?: Parameters<typeof object.place>[4]): string =>
    object.place(kind, x, heightAt(x, z), z, options);

  place(BEACON_KINDS[0], BEACON_SPOT, { instanceId: BEACON_ID, rotation: Math.PI });
  place("market", MARKET_SPOT, { instanceId: MARKET_ID, rotation: Math.PI });
  for (const [index, { x, z }] of ARRIVAL_SPOTS.entries()) {
    place(["cherry", "birch", "oak", "maple"][index], { x, z: z + 5 });
    place("bush", { x: 1.5 * x, z: z + 10 + 2 * index });
  }
  for (const spot of [
    { x: 8, z: 15 },
    { x: 10.5, z: 17 },
    { x: -16, z: 12 },
  ])
    place("boulder", spot);

  for (const plot of plots("woods", 2200)) {
    const kind = wildKind(plot);
    if (kind && objectsNear(ctx, plot, 1.6).length === 0) place(kind, plot, { rotation: plot.rotation });
  }
  // The second sowing makes the middle, where players spend their time, the most flowery part.
  for (const plot of [...plots("meadows", 1900), ...plots("green", 900, 76)]) {
    const kind = plantKind(plot);
    if (kind) entity.spawn(kind, { position: [plot.x, plot.height, plot.z], rotationY: plot.rotation });
  }
  for (const { id, kind, home } of ANIMALS) {
    const position = [home.x, Math.max(heightAt(home.x, home.z), 0), home.z] as const;
    entity.spawn(kind, { id, role: "npc", position, behaviors: kind === "duck" ? [] : [wariness.behavior] });
  }
}
