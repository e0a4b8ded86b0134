import { anglesOf, normalizeQuat, type Quat, rotate } from "../../math/quat.js";
import { clamp } from "../../math/scalar.js";
import { type Vec3, ZERO } from "../../math/vec3.js";
import type { BodyHandle, BodyMotion } from "../../physics/backendTypes.js";
import { turnHalf } from "../../physics/geometry/bounds.js";
import { MAX_COORDINATE } from "../../state/checkPosition.js";
import type { WorldFeature } from "../../world/worldFeature.js";
import { type BodyRows, type FullPose, sameNumbers } from "./bodyRows.js";
import type { CheckedBody } from "./checkEntityBody.js";
import type { TileRange } from "./scenery.js";

/** How far under the ground the middle of a body may be before it is lifted out, in metres. */
const BURIED = 0.05;

/** What the stepped backend holds of one entity. */
export class LiveBody {
  /** Position (3), rotation (4), velocity (3) and angular velocity (3), as `eachMoved` gives them. */
  // A typed array of this size would live off the heap, a cache miss away.
  readonly motion: number[] = new Array(13).fill(Number.NaN);
  sleeping = false;
  /** The entity's pose that `motion` stands for. */
  pose: FullPose = [0, 0, 0, 0, 0, 0];
  slot = 0;
  /** The tiles that it holds, and the height of their highest ground. */
  tiles: TileRange | undefined;
  groundTop = -Infinity;
  /** Set from when a step moves it until that is written. */
  hasMoved = false;
  hasTurned = false;
  /** Whether the `RestBook` has a note of it. */
  isNoted = false;

  constructor(
    readonly id: string,
    readonly body: CheckedBody,
    readonly handle: BodyHandle,
  ) {}

  vector(at: number): Vec3 {
    return [this.motion[at], this.motion[at + 1], this.motion[at + 2]];
  }

  rotation(): Quat {
    return [this.motion[3], this.motion[4], this.motion[5], this.motion[6]];
  }

  /** Notes what the backend was given. */
  assume({ position, rotation, velocity, angularVelocity, sleeping }: BodyMotion, pose: FullPose): void {
    for (const [i, part] of [...position, ...rotation, ...velocity, ...angularVelocity].entries())
      this.motion[i] = part;
    this.sleeping = sleeping;
    this.pose = pose;
  }

  /** Notes what a step did. A number that is not finite throws, before it can reach the world's state. */
  follow(motion: Float64Array, sleeping: boolean): void {
    const own = this.motion;
    this.hasTurned ||= own[3] !== motion[3] || own[4] !== motion[4] || own[5] !== motion[5] || own[6] !== motion[6];
    let sum = 0;
    for (let i = 0; i < 13; i++) {
      own[i] = sleeping && i >= 7 ? 0 : motion[i];
      sum += own[i];
    }
    this.sleeping = sleeping;
    if (!Number.isFinite(sum)) throw new RangeError(`The motion of entity ${JSON.stringify(this.id)} is not finite.`);
  }

  differsFrom({ velocity, angularVelocity, sleeping }: BodyMotion): boolean {
    const isSame = sameNumbers(velocity, this.vector(7)) && sameNumbers(angularVelocity, this.vector(10));
    return !isSame || sleeping !== this.sleeping;
  }

  /** A quick test of whether `rescue` may have anything to do. */
  mayHaveEscaped({ bounds }: WorldFeature): boolean {
    const { motion, body } = this;
    if (motion[1] - (body.centre === ZERO ? 0 : body.reach) < this.groundTop - BURIED) return true;
    return bounds !== undefined && (Math.abs(motion[0]) > bounds.w / 2 || Math.abs(motion[2]) > bounds.d / 2);
  }

  /** The ground is thin, and the walls at its edge end. It gives the motion that puts back a body which got past them. */
  rescue(world: WorldFeature): Partial<BodyMotion> | undefined {
    const { motion, body } = this;
    const edgeX = (world.bounds?.w ?? Infinity) / 2;
    const edgeZ = (world.bounds?.d ?? Infinity) / 2;
    const isOut = Math.abs(motion[0]) > edgeX || Math.abs(motion[2]) > edgeZ;
    const { sensor, mask, layers } = body.properties;
    if (sensor || (mask & 1) === 0 || layers === 0) return undefined;

    const x = clamp(motion[0], -edgeX, edgeX);
    const z = clamp(motion[2], -edgeZ, edgeZ);
    const rotation = this.rotation();
    const centre = rotate(rotation, body.centre);
    const depth =
      world.groundHeightAt(
        clamp(x + centre[0], -edgeX, edgeX),
        clamp(z + centre[2], -edgeZ, edgeZ),
        motion[1] + centre[1],
      ) -
      motion[1] -
      centre[1];
    if (!isOut && !(depth > BURIED)) return undefined;
    if (depth > BURIED) {
      motion[1] += depth + Math.min(turnHalf(body.half, rotation)[1], body.reach);
      motion[8] = Math.max(motion[8], 0);
    }
    if (x !== motion[0]) motion[7] = 0;
    if (z !== motion[2]) motion[9] = 0;
    motion[0] = x;
    motion[2] = z;
    this.sleeping = false;
    return { position: this.vector(0), velocity: this.vector(7) };
  }

  /** Writes its motion to its entity. It gives false, having stopped it, if it has flown further than anything can be. */
  write(rows: BodyRows): boolean {
    const { id, slot, motion, pose } = this;
    const { entities } = rows.state;
    let x = motion[0];
    let y = motion[1];
    let z = motion[2];
    if (this.body.offset !== ZERO) {
      const offset = rotate(this.rotation(), this.body.offset);
      x -= offset[0];
      y -= offset[1];
      z -= offset[2];
    }
    const fits = Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= MAX_COORDINATE;
    if (!fits) {
      motion.fill(0, 7);
      this.sleeping = true;
    } else {
      pose[0] = x + 0;
      pose[1] = y + 0;
      pose[2] = z + 0;
      if (this.hasTurned) this.turn();
    }
    this.hasMoved = this.hasTurned = false;
    entities.setPose(slot, pose[0], pose[1], pose[2], pose[3]);
    entities.setTilt(slot, pose[4], pose[5]);
    entities.setVelocity(slot, motion[7], motion[8], motion[9]);
    rows.setSpin(id, motion[10], motion[11], motion[12]);
    if (this.sleeping) rows.sleeps.set(id, pose);
    else if (rows.sleeps.size > 0) rows.sleeps.put(id, undefined);
    return fits;
  }

  private turn(): void {
    const { motion: m, pose } = this;
    const angles = anglesOf(normalizeQuat(m[3], m[4], m[5], m[6]));
    pose[3] = angles[1] + 0;
    pose[4] = angles[0] + 0;
    pose[5] = angles[2] + 0;
  }
}
