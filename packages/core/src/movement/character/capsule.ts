// A character's capsule stands on its position. What is swept is smaller by SKIN all round, and stops SKIN short of what
// it meets, so the feet rest on the floor itself while no query starts in contact, where solvers are least exact.

import { cos } from "../../math/trig.js";
import { addScaled, dot, lengthOf, normalize, scale, type Vec3 } from "../../math/vec3.js";
import type { BodyHandle, BodyShape, PhysicsHit, PhysicsQueries, QueryFilter } from "../../physics/backendTypes.js";
import type { CharacterConfig } from "./characterTypes.js";

export const SKIN = 0.02;
/** A shorter move, in metres, is no move. */
export const TINY = 1e-6;
export const DOWN: Vec3 = [0, -1, 0];
/** Lets a slope of just the limit pass, whatever the rounding of its normal. */
const SLOPE_TOLERANCE = 1e-3;
/** The cosine of the most glancing approach that keeps the whole skin, sideways and up or down. */
const GLANCING = 0.1;
const GLANCING_UPRIGHT = 0.5;

/** Where a sweep ended, and what ended it. */
export interface Sweep {
  readonly position: Vec3;
  /** The share of the move that was not made. */
  readonly left: number;
  readonly hit: PhysicsHit | null;
}

/** The questions that one capsule puts to a backend. */
export class Capsule {
  private readonly shape: BodyShape;
  private readonly leastUp: number;

  constructor(
    readonly queries: PhysicsQueries,
    readonly config: CharacterConfig,
    readonly height: number,
    readonly filter: QueryFilter,
  ) {
    this.shape = { kind: "capsule", radius: config.radius - SKIN, halfHeight: height / 2 - config.radius };
    this.leastUp = cos(config.maxSlope) - SLOPE_TOLERANCE;
  }

  /** The same capsule, passing through one more body. */
  without(body: BodyHandle): Capsule {
    const exclude = [...(this.filter.exclude ?? []), body];
    return new Capsule(this.queries, this.config, this.height, { ...this.filter, exclude });
  }

  overlaps(feet: Vec3): BodyHandle[] {
    return this.queries.overlap({ ...this.filter, shape: this.shape, position: this.middle(feet) });
  }

  fits(feet: Vec3): boolean {
    return this.overlaps(feet).length === 0;
  }

  cast(feet: Vec3, direction: Vec3, maxDistance: number, only?: QueryFilter): PhysicsHit | null {
    const { shape, filter } = this;
    return this.queries.shapecast({ ...filter, ...only, shape, position: this.middle(feet), direction, maxDistance });
  }

  /** Moves in a straight line until something is a skin away. */
  sweep(feet: Vec3, move: Vec3): Sweep {
    const length = lengthOf(move);
    if (length < TINY) return { position: feet, left: 0, hit: null };
    const direction = scale(move, 1 / length);
    const least = move[0] === 0 && move[2] === 0 ? GLANCING_UPRIGHT : GLANCING;
    const hit = this.cast(feet, direction, length + SKIN / least);
    const free = hit ? Math.max(0, hit.distance - SKIN / Math.max(-dot(direction, hit.normal), least)) : length;
    if (free >= length) return { position: addScaled(feet, move, 1), left: 0, hit: null };
    return { position: addScaled(feet, direction, free), left: 1 - free / length, hit };
  }

  isWalkable(normal: Vec3): boolean {
    return normal[1] >= this.leastUp;
  }

  /**
   * The height of walkable ground just beyond a contact, if that is within a step of the feet. The round bottom meets
   * the edge of a stair with a steep normal, so only a look from above tells a stair from a steep slope.
   */
  ledgeAt(feet: Vec3, { point, normal }: PhysicsHit): number | null {
    const outward = normalize([normal[0], 0, normal[2]]);
    const highest = feet[1] + this.config.stepHeight + SKIN / 2;
    if (point[1] > highest) return null;
    for (const inward of [SKIN, this.config.radius / 2]) {
      const origin = addScaled([point[0], highest, point[2]], outward, -inward);
      const maxDistance = highest - point[1] + inward + SKIN;
      const top = this.queries.raycast({ ...this.filter, origin, direction: DOWN, maxDistance });
      if (top && top.distance > 0 && this.isWalkable(top.normal)) return Math.max(highest - top.distance, point[1]);
    }
    return null;
  }

  /** Whether it can stand on a contact. */
  isGround(feet: Vec3, hit: PhysicsHit): boolean {
    return this.isWalkable(hit.normal) || (hit.normal[1] > -GLANCING && this.ledgeAt(feet, hit) !== null);
  }

  private middle([x, y, z]: Vec3): Vec3 {
    return [x, y + this.height / 2, z];
  }
}
