// A walker is an upright cylinder that stands on its position. It moves in pieces no longer than its radius, and after
// each piece is pushed out of the boxes that it overlaps, which makes it slide along walls and never pass through one.

import { clamp } from "../math/scalar.js";
import type { Vec3 } from "../math/vec3.js";
import type { WorldFeature } from "../world/worldFeature.js";
import { type Body, localX, localZ, type Solids } from "./solids.js";

/** A walker's radius in metres. */
export const WALKER_RADIUS = 0.35;
/** A walker's height in metres. */
export const WALKER_HEIGHT = 1.8;
/** The highest ledge that a walker steps up or down without leaving the ground. */
export const STEP_HEIGHT = 0.4;
const MAX_PIECES = 256;
const PUSH_ROUNDS = 3;
/** Keeps a walker that was just pushed out of a box from counting as under or over it. */
const SKIN = 1e-6;

/** What walkers collide with. */
export interface Surroundings {
  readonly world: WorldFeature;
  readonly solids: Solids;
  /** A physics backend brings it, and it then does the work of `slideWalker`. */
  slide?: (from: Vec3, stepX: number, stepZ: number, radius?: number, stepHeight?: number) => Footing;
  /** A physics backend brings it: the share of its height that an avatar has, which is less while it ducks. */
  heightShare?: (entityId: string) => number;
}

/** The key of a context's surroundings. */
export const SURROUNDINGS: unique symbol = Symbol.for("jgengine.surroundings");

/** A `GameContext`, as far as walkers need one. */
export interface HasSurroundings {
  readonly [SURROUNDINGS]: Surroundings;
}

/** Where a move along the ground ends, and the room that there is above and below. */
export interface Footing {
  readonly x: number;
  readonly z: number;
  readonly floor: number;
  readonly ceiling: number;
}

interface Walker {
  x: number;
  z: number;
  readonly radius: number;
  readonly stepHeight: number;
}

/** Moves a walker sideways as far as solid objects and the world's edge allow, and at most 256 radii. */
export function slideWalker(
  { world, solids, slide }: Surroundings,
  from: Vec3,
  stepX: number,
  stepZ: number,
  ownRadius?: number,
  ownStepHeight?: number,
): Footing {
  if (slide) return slide(from, stepX, stepZ, ownRadius, ownStepHeight);
  const radius = ownRadius ?? WALKER_RADIUS;
  const needed = Math.max(1, Math.ceil(Math.sqrt(stepX * stepX + stepZ * stepZ) / radius));
  const pieces = Math.min(needed, MAX_PIECES);
  const reach = (pieces + 1) * radius;
  const at = { x: from[0], z: from[2], radius, stepHeight: ownStepHeight ?? STEP_HEIGHT };
  const bodies = solids.near(at.x - reach, at.z - reach, at.x + reach, at.z + reach);
  let feet = from[1];

  for (let piece = 0; piece < pieces; piece++) {
    const { x, z } = at;
    at.x += stepX / needed;
    at.z += stepZ / needed;
    if (bodies.length > 0) keepOutOfWalls(bodies, at, feet, x, z);
    if (world.bounds) {
      at.x = clamp(at.x, -world.bounds.w / 2, world.bounds.w / 2);
      at.z = clamp(at.z, -world.bounds.d / 2, world.bounds.d / 2);
    }
    if (piece + 1 < pieces) feet = Math.max(feet, footingAt(world, bodies, at, feet).floor);
  }
  return footingAt(world, bodies, at, feet);
}

/** Follows one piece of a move, which began at `x` and `z`. */
function keepOutOfWalls(bodies: readonly Body[], at: Walker, feet: number, x: number, z: number): void {
  const walls = bodies.filter(
    ({ solid, top, bottom }) => solid && top > feet + at.stepHeight && bottom < feet + WALKER_HEIGHT - SKIN,
  );
  // A gap that is too narrow never comes free. A walker that was already stuck keeps what the pushes gave it.
  if (!pushOutOfAll(walls, at) && !walls.some((wall) => overlaps(wall, { ...at, x, z }))) Object.assign(at, { x, z });
}

function footingAt(world: WorldFeature, bodies: readonly Body[], at: Walker, feet: number): Footing {
  const { x, z, stepHeight } = at;
  let floor = world.groundHeightAt(x, z, feet);
  let ceiling = Infinity;
  for (const body of bodies) {
    if (!body.solid || !overlaps(body, at)) continue;
    if (body.top <= feet + stepHeight) floor = Math.max(floor, body.top);
    else if (body.bottom >= feet + WALKER_HEIGHT - SKIN) ceiling = Math.min(ceiling, body.bottom);
  }
  return { x, z, floor, ceiling };
}

function overlaps(body: Body, { x, z, radius }: Walker): boolean {
  const gapX = Math.max(0, Math.abs(localX(body, x - body.x, z - body.z)) - body.halfWidth);
  const gapZ = Math.max(0, Math.abs(localZ(body, x - body.x, z - body.z)) - body.halfDepth);
  return Math.sqrt(gapX * gapX + gapZ * gapZ) < radius - SKIN;
}

/** Gives whether the walker came free. */
function pushOutOfAll(walls: readonly Body[], at: Walker): boolean {
  for (let round = 0; round < PUSH_ROUNDS; round++) {
    for (const wall of walls) if (overlaps(wall, at)) pushOut(wall, at);
    if (!walls.some((wall) => overlaps(wall, at))) return true;
  }
  return false;
}

function pushOut(body: Body, at: Walker): void {
  const { halfWidth, halfDepth } = body;
  const { radius } = at;
  let x = localX(body, at.x - body.x, at.z - body.z);
  let z = localZ(body, at.x - body.x, at.z - body.z);
  const edgeX = clamp(x, -halfWidth, halfWidth);
  const edgeZ = clamp(z, -halfDepth, halfDepth);
  const gap = Math.sqrt((x - edgeX) * (x - edgeX) + (z - edgeZ) * (z - edgeZ));
  if (gap > 0) {
    x = edgeX + ((x - edgeX) / gap) * radius;
    z = edgeZ + ((z - edgeZ) / gap) * radius;
  } else if (halfWidth - Math.abs(x) < halfDepth - Math.abs(z)) x = (x < 0 ? -1 : 1) * (halfWidth + radius);
  else z = (z < 0 ? -1 : 1) * (halfDepth + radius);
  at.x = body.x + x * body.cos + z * body.sin;
  at.z = body.z - x * body.sin + z * body.cos;
}
