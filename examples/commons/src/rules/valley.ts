// The valley's layout comes from a fixed seed, so it is the same in every world. Saved worlds have buildings between
// its trees, and remember each tree by its place in the list: add only to the end.

import { type GameContext, seededRng } from "@jgengine/core";
import { BEACON_ID } from "./beacon.js";
import { BEACON_KINDS, footprintOf } from "./catalog.js";
import { MARKET_ID } from "./gathering.js";
import type { Spot } from "./nearby.js";
import {
  BEACON_SPOT,
  GREEN_RADIUS,
  heightAt,
  lengthOf,
  patches,
  riverAt,
  SHORE_HEIGHT,
  VALLEY_SIZE,
} from "./terrain.js";
import { ARRIVAL_SPOTS } from "./villagers.js";

const MARKET_SPOT: Spot = { x: -8, z: 9 };

/** A place, with a number from 0 up to 1 for choosing what goes there. */
export interface Plot extends Spot {
  readonly roll: number;
  readonly rotation: number;
}

/** Something that stands on the land before anyone has come. */
export interface Growth extends Spot {
  readonly kind: string;
  readonly rotation?: number;
}

/** The tree, boulder or bush that grows on a plot, if any does. */
export function wildKind({ x, z, roll }: Plot): string | undefined {
  const height = heightAt(x, z);
  if (height < SHORE_HEIGHT + 0.2 || lengthOf(x, z) < GREEN_RADIUS) return undefined;
  if (roll < 0.05) return "boulder";
  if (roll < 0.11) return "bush";
  // Woods stand in patches with meadows between, and keep clear of where the camera starts.
  const woodiness = patches(x + 40, z, 30) + height / 12 - (lengthOf(x, z + 16) < 18 ? 2 : 0);
  if (roll > 0.3 + 0.6 * woodiness) return undefined;
  if (height + 3 * patches(x, z, 9) > 6) return "pine";
  return ["oak", "birch", "oak", "maple", "oak", "pine", "cherry"][Math.floor(roll * 1000) % 7];
}

function sowValley(): Growth[] {
  const sown: Growth[] = [
    ...ARRIVAL_SPOTS.flatMap(({ x, z }, index) => [
      { kind: ["cherry", "birch", "oak", "maple"][index], x, z: z + 5 },
      { kind: "bush", x: 1.5 * x, z: z + 10 + 2 * index },
    ]),
    { kind: "boulder", x: 8, z: 15 },
    { kind: "boulder", x: 10.5, z: 17 },
    { kind: "boulder", x: -16, z: 12 },
  ];
  const beacon = { kind: BEACON_KINDS[0], ...BEACON_SPOT };
  const random = seededRng("woods");
  for (let i = 0; i < 2200; i++) {
    const [x, z] = [(random() - 0.5) * (VALLEY_SIZE - 4), (random() - 0.5) * (VALLEY_SIZE - 4)];
    const plot = { x, z, roll: random(), rotation: random() * 2 * Math.PI };
    const kind = wildKind(plot);
    const isInTheWay = (other: Growth): boolean => {
      const gap = lengthOf(other.x - x, other.z - z);
      return gap < 5 && gap - footprintOf(other.kind) < 1.6;
    };
    if (kind && !isInTheWay(beacon) && !sown.some(isInTheWay)) sown.push({ kind, ...plot });
  }
  const shoals = [-34, -26, -19, -8, 4, 15, 29, 44].map((x) => ({ kind: "shoal", x, z: riverAt(x) }));
  return [...sown, ...shoals];
}

let sown: readonly Growth[] | undefined;

/** All that grows in the valley. It is worked out when first asked for, which a hosted page never does. */
export function valleyGrowth(): readonly Growth[] {
  sown ??= sowValley();
  return sown;
}

export function placeLandmarks(ctx: GameContext): void {
  const place = (kind: string, instanceId: string, { x, z }: Spot): string =>
    ctx.scene.object.place(kind, x, heightAt(x, z), z, { instanceId, rotation: Math.PI });
  place(BEACON_KINDS[0], BEACON_ID, BEACON_SPOT);
  place("market", MARKET_ID, MARKET_SPOT);
}
