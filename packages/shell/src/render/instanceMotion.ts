import type { RenderTransform } from "@jgengine/core";
import type { ModelStyle } from "./model.js";

/** Metres walked in one hop. */
const HOP_LENGTH = 1.3;
/** How quickly a hop fades in and out, per second. */
const HOP_RATE = 12;

/** The flourishes of one instance, which exist only on the screen: its spring, its shake and its hop. */
export class InstanceMotion {
  lift = 0;
  roll = 0;
  scale = 1;
  private sinceShake = Infinity;
  private walked = 0;
  private effort = 0;
  private x = Number.NaN;
  private z = Number.NaN;

  /** `age` is Infinity for what was there from the first frame. */
  constructor(
    private readonly model: ModelStyle,
    private age: number,
  ) {}

  shake(): void {
    this.sinceShake = 0;
  }

  advance(pose: RenderTransform, seconds: number): void {
    const { bob, springSeconds } = this.model;
    this.roll = 0;
    if (bob) this.hop(pose, seconds, bob);
    if (springSeconds) this.spring(seconds, springSeconds);
  }

  private hop(pose: RenderTransform, seconds: number, height: number): void {
    const stride = Math.hypot(pose[0] - this.x, pose[2] - this.z) || 0;
    this.x = pose[0];
    this.z = pose[2];
    this.walked += stride;
    this.effort += ((stride > 0 ? 1 : 0) - this.effort) * (1 - Math.exp(-HOP_RATE * seconds));
    const swing = this.effort * Math.sin((this.walked / HOP_LENGTH) * Math.PI);
    this.lift = height * Math.abs(swing);
    this.roll = 0.07 * swing;
  }

  private spring(seconds: number, duration: number): void {
    this.age += seconds;
    this.sinceShake += seconds;
    // This cubic goes from 0 to 1 and overshoots by a tenth on the way.
    const left = Math.max(0, 1 - this.age / duration);
    this.scale = 1 + left * left * (1.7 - 2.7 * left);
    const shaking = Math.max(0, 1 - this.sinceShake / duration);
    this.roll += 0.12 * shaking * Math.sin(shaking * 5 * Math.PI);
  }
}
