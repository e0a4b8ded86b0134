// A move has a level part and an upright part, taken apart. The level part follows slopes that can be walked, climbs
// ledges, and takes all else as an upright wall, so that pushing against a steep slope never gains height.

import { cos, sin } from "../../math/trig.js";
import { addScaled, dot, lengthOf, normalize, scale, type Vec3, ZERO } from "../../math/vec3.js";
import type { PhysicsHit } from "../../physics/backendTypes.js";
import { type Capsule, SKIN, TINY } from "./capsule.js";

const MAX_SLIDES = 6;
/** A walk is taken in pieces of this many metres, so that it keeps to each stair. */
const PIECE = 0.25;
const MAX_PIECES = 32;
/** A ceiling whose normal points further down than this ends a rise. A steeper one turns it aside. */
const FLAT_CEILING = -0.5;

/** Where a move left the feet, and what is under them. */
export interface Stand {
  readonly position: Vec3;
  readonly ground: PhysicsHit | null;
}

/** Hears of what stood in the way of a level move. */
export type OnBlocked = (hit: PhysicsHit) => void;

/** The ground within a drop of the feet, and where they would rest on it. */
export function settle(capsule: Capsule, feet: Vec3, drop: number): Stand {
  let from = feet;
  for (let tries = 0; tries < 2; tries++) {
    const { position, hit } = capsule.sweep(from, [0, -drop - SKIN / 2, 0]);
    if (!hit) break;
    if (capsule.isGround(position, hit)) return { position: restOn(position, hit, from), ground: hit };
    // At the foot of a steep slope, the slope can be nearer than the floor.
    from = capsule.sweep(feet, scale(level(hit.normal), SKIN)).position;
  }
  return { position: feet, ground: null };
}

/** A level move. From the ground it climbs ledges and keeps to what is underfoot, until that falls away. */
export function walk(capsule: Capsule, start: Stand, move: Vec3, onBlocked?: OnBlocked): Stand {
  const { maxSlope, snapDistance } = capsule.config;
  const pieces = Math.min(Math.ceil((lengthOf(move) - TINY) / PIECE), MAX_PIECES);
  let stand = start;
  for (let n = 0; n < pieces; n++) {
    const { position: from, ground } = stand;
    const piece = scale(move, 1 / pieces);
    const drop = Math.max(snapDistance, (lengthOf(piece) * sin(maxSlope)) / cos(maxSlope));
    const land = (to: Vec3): Stand => settle(capsule, to, drop + Math.max(0, to[1] - from[1]));
    const to = slide(capsule, from, piece, ground !== null, onBlocked);
    stand = ground ? land(to) : { position: to, ground };
    if (ground && !stand.ground && to[1] > from[1]) stand = land(slide(capsule, from, piece, false));
  }
  return stand;
}

/** An upright move, which slides off what is steep. It is `stopped` by the ground, a ceiling, or a crevice. */
export function rise(capsule: Capsule, feet: Vec3, by: number): Stand & { readonly stopped: boolean } {
  let position = feet;
  let move: Vec3 = [0, by, 0];
  let last: PhysicsHit | null = null;
  for (let n = 0; n < MAX_SLIDES; n++) {
    const { position: to, left, hit } = capsule.sweep(position, move);
    position = to;
    if (!hit) break;
    if (by < 0 && capsule.isGround(to, hit)) return { position, ground: hit, stopped: true };
    if (by > 0 && hit.normal[1] < FLAT_CEILING) return { position, ground: null, stopped: true };
    move = along(scale(move, left), hit.normal);
    // Between two steep slopes it can go no lower, and must be able to jump out.
    const isWedged = last && dot(last.normal, hit.normal) < 0.99 && dot(move, last.normal) < 0;
    if (isWedged && Math.abs(position[1] - feet[1]) < SKIN / 4)
      return { position: feet, ground: by < 0 ? hit : null, stopped: true };
    position = keepOff(capsule, position, hit);
    last = hit;
  }
  return { position, ground: null, stopped: false };
}

function slide(capsule: Capsule, feet: Vec3, wish: Vec3, climbs: boolean, onBlocked?: OnBlocked): Vec3 {
  const walls: Vec3[] = [];
  let position = feet;
  let move = wish;
  for (let n = 0; n < MAX_SLIDES; n++) {
    const { position: to, left, hit } = capsule.sweep(position, move);
    position = to;
    if (!hit) break;
    const { normal } = hit;
    move = [move[0] * left, 0, move[2] * left];
    if (capsule.isWalkable(normal)) {
      position = keepOff(capsule, position, hit);
      move = [move[0], Math.max(0, -dot(move, normal) / normal[1]), move[2]];
      continue;
    }
    const lift = climbs ? (capsule.ledgeAt(position, hit) ?? -Infinity) - position[1] : 0;
    const raised = lift > TINY ? capsule.sweep(position, [0, lift, 0]) : null;
    if (raised && raised.left * lift < SKIN / 2) {
      position = raised.position;
      continue;
    }
    onBlocked?.(hit);
    const wall = level(normal);
    position = keepOff(capsule, position, hit, wall);
    move = wall === ZERO ? ZERO : along(move, wall);
    const isCornered = walls.some((other) => dot(other, wall) < 0.99 && dot(move, other) < -TINY);
    if (isCornered || dot(move, wish) <= 0) break;
    walls.push(wall);
  }
  return position;
}

/** Gives back some skin where a glancing approach has used it up. */
function keepOff(capsule: Capsule, feet: Vec3, hit: PhysicsHit, outward = hit.normal): Vec3 {
  return hit.distance < SKIN / 2 ? capsule.sweep(feet, scale(outward, SKIN / 2)).position : feet;
}

/** Lifts feet that had sunk into their skin on level ground. */
function restOn(position: Vec3, hit: PhysicsHit, from: Vec3): Vec3 {
  return hit.distance < SKIN && hit.normal[1] > 0.999 ? [from[0], from[1] + SKIN - hit.distance, from[2]] : position;
}

function along(move: Vec3, normal: Vec3): Vec3 {
  return addScaled(move, normal, -Math.min(0, dot(move, normal)));
}

function level([x, , z]: Vec3): Vec3 {
  return normalize([x, 0, z]);
}
