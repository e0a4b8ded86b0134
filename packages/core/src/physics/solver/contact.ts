import { addScaled, dot, subtract, type Vec3, ZERO } from "../../math/vec3.js";
import { across, type Convex, type Separation } from "../geometry/convex.js";
import type { Body } from "./body.js";
import { Constraint, MAX_CORRECTION } from "./constraint.js";

/** Bodies that are nearer than this rest on each other, and an overlap of less is left alone. */
export const RESTING = 0.001;
/** Slower impacts do not bounce, in metres per second. */
const LEAST_BOUNCE = 0.5;

/** A plane that dynamic body `a` may not cross in this step. It lies on one piece of `b`, and faces `a`. */
export class Contact extends Constraint {
  /** From `a` to the plane, as the step begins. */
  gap: number;
  point: Vec3;
  /** From `a` to the piece itself. */
  readonly distance: number;
  /** The plane of another contact covers this one's piece, so it is not solved. */
  hidden = false;

  constructor(
    a: Body,
    b: Body,
    readonly piece: Convex,
    { gap, normal, point }: Separation,
  ) {
    super(a, b, normal);
    this.gap = gap;
    this.distance = gap;
    this.point = point;
    this.friction = (a.desc.friction + b.desc.friction) / 2;
  }

  /** For the move: the gap may close, and half of an overlap is undone. */
  aimMove(dt: number): void {
    const { a, b, normal, gap } = this;
    if (b.spin !== ZERO) {
      // A turning body carries `a` as a whole, but pushes it where they touch.
      const carried = addScaled(across(b.spinAt(a.position), normal), normal, dot(b.spinAt(this.point), normal));
      this.drift = subtract(ZERO, carried);
    }
    this.target = gap > 0 ? -gap / dt : Math.min(Math.max(-gap - RESTING, 0) / 2 / dt, MAX_CORRECTION);
  }

  /** The gap once both bodies have moved. */
  gapAfter(dt: number): number {
    return this.gap + dot(subtract(movedBy(this.a), movedBy(this.b)), this.normal) + dot(this.drift, this.normal) * dt;
  }

  /** For the velocity after the move: they stop closing, or bounce with the speed that they had as they met. */
  aimRest(): void {
    const { a, b, normal } = this;
    const restitution = (a.desc.restitution + b.desc.restitution) / 2;
    this.target = 0;
    if (restitution === 0) return;
    const closing = -dot(subtract(a.startVelocity, b.isDynamic ? b.startVelocity : b.velocity), normal);
    const speed = closing - dot(this.drift, normal);
    const gain = -2 * dot(subtract(a.acceleration, b.acceleration), normal) * Math.max(this.gap, 0);
    const squared = speed * speed + gain;
    if (speed > 0 && squared > LEAST_BOUNCE * LEAST_BOUNCE) this.target = restitution * Math.sqrt(squared);
  }
}

function movedBy(body: Body): Vec3 {
  return body.rank < 0 ? ZERO : subtract(body.position, body.startPosition);
}
