// Live particles fill the front of two flat arrays. `motion` holds what they are, and `drawn` what a renderer uploads.
// One that dies is replaced by the last, so a frame costs what is alive and allocates nothing.

import { checkWhole } from "../../base/checkOptions.js";
import { seededRng } from "../../math/rng.js";
import { lerp } from "../../math/scalar.js";
import { cos, sin } from "../../math/trig.js";
import type { ParticleStyle } from "./particleConfig.js";

/** Position, velocity, age and lifetime. */
const MOTION = 8;

/** The numbers that each particle has in `drawn`: position and size, the way to its tail and glow, and sRGB and opacity. */
export const PARTICLE_STRIDE = 12;

/** A fixed number of particles, of any styles. When it is full, new ones take the places of others in turn. */
export class ParticlePool {
  count = 0;
  readonly drawn: Float32Array;
  private readonly motion: Float64Array;
  private readonly styles: ParticleStyle[] = [];
  readonly random = seededRng("particles");
  private evicted = 0;

  constructor(readonly capacity: number) {
    checkWhole("A particle pool's capacity", capacity, 0, 1_000_000);
    this.drawn = new Float32Array(capacity * PARTICLE_STRIDE);
    this.motion = new Float64Array(capacity * MOTION);
  }

  /** Adds one particle about a point, with its style's direction turned by `yaw`. */
  emit(style: ParticleStyle, x: number, y: number, z: number, yaw = 0): void {
    if (this.capacity === 0) return;
    const { random, motion } = this;
    const index = this.count < this.capacity ? this.count++ : this.evicted++ % this.capacity;
    const at = index * MOTION;
    this.styles[index] = style;
    this.scatter(at, 0, 1, 0, Math.PI, style.radius * Math.sqrt(random()));
    motion[at] += x;
    motion[at + 1] += y;
    motion[at + 2] += z;
    const { direction, speed, lifetime } = style;
    const dx = direction[0] * cos(yaw) + direction[2] * sin(yaw);
    const dz = direction[2] * cos(yaw) - direction[0] * sin(yaw);
    this.scatter(at + 3, dx, direction[1], dz, style.spread, lerp(speed[0], speed[1], random()));
    motion[at + 6] = 0;
    motion[at + 7] = lerp(lifetime[0], lifetime[1], random());
  }

  /** Moves every particle on, drops the dead, and fills `drawn`. One is drawn at least once, however slow the frame. */
  advance(seconds: number): void {
    const { motion, styles } = this;
    for (let index = 0; index < this.count; ) {
      const at = index * MOTION;
      const age = motion[at + 6];
      if (age > 0 && age + seconds >= motion[at + 7]) {
        const last = --this.count;
        motion.copyWithin(at, last * MOTION, (last + 1) * MOTION);
        styles[index] = styles[last];
        continue;
      }
      const step = age > 0 ? seconds : Math.min(seconds, motion[at + 7] / 2);
      const { gravity, drag } = styles[index];
      const kept = 1 / (1 + drag * step);
      for (let axis = 0; axis < 3; axis++) {
        const before = motion[at + 3 + axis];
        const after = (axis === 1 ? before - gravity * step : before) * kept;
        motion[at + 3 + axis] = after;
        motion[at + axis] += ((before + after) / 2) * step;
      }
      motion[at + 6] = age + step;
      this.draw(index++);
    }
  }

  private draw(index: number): void {
    const { motion, drawn } = this;
    const { size, color, opacity, glow, streak, tail } = this.styles[index];
    const at = index * MOTION;
    const out = index * PARTICLE_STRIDE;
    const t = motion[at + 6] / motion[at + 7];
    for (let axis = 0; axis < 3; axis++) {
      const shift = 16 - 8 * axis;
      drawn[out + axis] = motion[at + axis];
      drawn[out + 4 + axis] = tail ? tail[axis] : -motion[at + 3 + axis] * Math.min(streak, motion[at + 6]);
      drawn[out + 8 + axis] = lerp((color[0] >> shift) & 255, (color[1] >> shift) & 255, t) / 255;
    }
    drawn[out + 3] = lerp(size[0], size[1], t);
    drawn[out + 7] = glow;
    drawn[out + 11] = lerp(opacity[0], opacity[1], t);
  }

  /** Writes a vector of some length, drawn evenly from the cone of half-angle `spread` about a unit one. */
  private scatter(at: number, x: number, y: number, z: number, spread: number, length: number): void {
    const along = lerp(1, cos(spread), this.random());
    const across = Math.sqrt(Math.max(1 - along * along, 0));
    const turn = 2 * Math.PI * this.random();
    const u = across * cos(turn);
    const v = across * sin(turn);
    // Two axes at right angles to the vector, found without a branch on its direction.
    const sign = z < 0 ? -1 : 1;
    const a = -1 / (sign + z);
    this.motion[at] = length * (along * x + u * (1 + sign * x * x * a) + v * x * y * a);
    this.motion[at + 1] = length * (along * y + u * sign * x * y * a + v * (sign + y * y * a));
    this.motion[at + 2] = length * (along * z - u * sign * x - v * y);
  }
}
