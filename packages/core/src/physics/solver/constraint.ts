import { dot, type Vec3, ZERO } from "../../math/vec3.js";
import type { Body } from "./body.js";

/** The fastest that an overlap or a stretched joint is put right, in metres per second. */
export const MAX_CORRECTION = 4;

/** Keeps the speed of `a` from `b` along a direction at `target` or above, or just at it, by equal and opposite impulses. */
export class Constraint {
  target = 0;
  /** The sum of this step's impulses, and the least that it may be. */
  impulse = 0;
  least = 0;
  /** What the spin of a kinematic body adds to the velocity of `a` from `b`. */
  drift = ZERO;
  friction = 0;
  // The sum of this step's impulses of friction.
  private fx = 0;
  private fy = 0;
  private fz = 0;

  constructor(
    readonly a: Body,
    readonly b: Body,
    public normal: Vec3,
  ) {}

  speed(): number {
    const { a, b, normal } = this;
    return (a.vx - b.vx) * normal[0] + (a.vy - b.vy) * normal[1] + (a.vz - b.vz) * normal[2] + dot(this.drift, normal);
  }

  /** `wa` and `wb` are the inverse masses, here and below. With one of them 0, that body does not give way. */
  push(impulse: number, wa = this.a.inverseMass, wb = this.b.inverseMass): void {
    this.impulse += impulse;
    this.a.nudge(this.normal, impulse * wa);
    this.b.nudge(this.normal, -impulse * wb);
  }

  solve(wa = this.a.inverseMass, wb = this.b.inverseMass): void {
    const impulse = Math.max((this.target - this.speed()) / (wa + wb), this.least - this.impulse);
    if (impulse !== 0) this.push(impulse, wa, wb);
    if (this.friction > 0) this.rub(wa, wb);
  }

  /** Coulomb's friction: it stops the sliding if an impulse within its limit can. */
  private rub(wa: number, wb: number): void {
    const { a, b, normal, drift } = this;
    const vx = a.vx - b.vx + drift[0];
    const vy = a.vy - b.vy + drift[1];
    const vz = a.vz - b.vz + drift[2];
    const along = vx * normal[0] + vy * normal[1] + vz * normal[2];
    const mass = 1 / (wa + wb);
    const fx = this.fx - (vx - along * normal[0]) * mass;
    const fy = this.fy - (vy - along * normal[1]) * mass;
    const fz = this.fz - (vz - along * normal[2]) * mass;
    const limit = this.friction * Math.max(this.impulse, 0);
    const squared = fx * fx + fy * fy + fz * fz;
    const share = squared > limit * limit ? limit / Math.sqrt(squared) : 1;
    const x = fx * share - this.fx;
    const y = fy * share - this.fy;
    const z = fz * share - this.fz;
    this.fx += x;
    this.fy += y;
    this.fz += z;
    a.vx += x * wa;
    a.vy += y * wa;
    a.vz += z * wa;
    b.vx -= x * wb;
    b.vy -= y * wb;
    b.vz -= z * wb;
  }
}
