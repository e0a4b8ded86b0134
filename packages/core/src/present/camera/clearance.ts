import { lerp } from "../../math/scalar.js";
import { addScaled, distanceBetween, normalize, subtract, type Vec3 } from "../../math/vec3.js";
import { boxEntry } from "../../movement/raycast.js";
import type { Solids, UprightBox } from "../../movement/solids.js";
import { closing } from "../easing.js";
import type { CameraCollision } from "./cameraTypes.js";

/** Metres kept above the ground, and from objects. */
const HEADROOM = 0.5;
const RADIUS = 0.3;
/** The ground is sampled at these shares of the way from the target to the camera. */
const GROUND_SAMPLES = [0.4, 0.6, 0.8, 1];
/** A post or trunk with less than this half-width may pass in front of the subject, or each would jolt the view. */
const SLIM = 0.45;
const EASE_OUT_RATE = 4;
const NEAREST = 0.05;

/** What a camera can run into. */
export interface Obstacles {
  groundHeightAt(x: number, z: number, y?: number): number;
  readonly solids: Pick<Solids, "near">;
}

/** Keeps a camera's view of its target clear: it rises over ground, comes in front of walls at once, and eases back. */
export class Clearance {
  /** The share of the way out that it may go. */
  private share = 1;

  constructor(
    private readonly obstacles: Obstacles,
    private readonly collision: CameraCollision,
  ) {}

  place(target: Vec3, wanted: Vec3, seconds: number): Vec3 {
    if (!this.collision) return wanted;
    const eye = this.overGround(target, wanted);
    const length = distanceBetween(target, eye);
    if (this.collision === "ground" || length < NEAREST) return eye;
    const unit = normalize(subtract(eye, target));
    const eased = lerp(this.share, 1, closing(EASE_OUT_RATE, seconds));
    this.share = Math.max(this.room(target, unit, eased * length), NEAREST) / length;
    return this.share === 1 ? eye : addScaled(target, unit, this.share * length);
  }

  private overGround(target: Vec3, [x, y, z]: Vec3): Vec3 {
    let rise = y - target[1];
    for (const share of GROUND_SAMPLES) {
      // Ground that is made of solids is kept clear of as they are, so that the camera may follow into a cave.
      const floor =
        this.obstacles.groundHeightAt(lerp(target[0], x, share), lerp(target[2], z, share), -Infinity) + HEADROOM;
      // Beyond the world's bounds a height may be NaN, which fails this test.
      if (floor > target[1] + rise * share) rise = (floor - target[1]) / share;
    }
    return [x, target[1] + rise, z];
  }

  private room(target: Vec3, unit: Vec3, length: number): number {
    const [x, , z] = target;
    const eye = addScaled(target, unit, length);
    const reach = 2 * RADIUS;
    const bodies = this.obstacles.solids.near(
      Math.min(x, eye[0]) - reach,
      Math.min(z, eye[2]) - reach,
      Math.max(x, eye[0]) + reach,
      Math.max(z, eye[2]) + reach,
    );
    let room = length;
    for (const body of bodies) {
      if (!body.solid) continue;
      const padded = pad(body);
      if (Math.max(body.halfWidth, body.halfDepth) < SLIM && boxEntry(padded, eye, unit) > 0) continue;
      // A target within the padding still has the wall itself to mind. One within the wall has no better place.
      const entry = boxEntry(padded, target, unit) || boxEntry(body, target, unit) / 2;
      if (entry > 0) room = Math.min(room, entry);
    }
    return room;
  }
}

function pad(box: UprightBox): UprightBox {
  const { halfWidth, halfDepth, bottom, top } = box;
  return {
    ...box,
    halfWidth: halfWidth + RADIUS,
    halfDepth: halfDepth + RADIUS,
    bottom: bottom - RADIUS,
    top: top + RADIUS,
  };
}
