import type { RenderTransform } from "@jgengine/core";
import type { ModelStyle } from "./model.js";

/** Metres walked in one hop. */
const HOP_LENGTH = 1.3;
/** How quickly a hop fades in and out, per second. */
const HOP_RATE = 12;
const FLINCH_SECONDS = 0.3;

/** The flourishes of one instance, which exist only on the screen: its spring, its shake, its flinch and its hop. */
export class InstanceMotion {
  lift = 0;
  roll = 0;
  scale = 1;
  private sinceShake = Infinity;
  private blow = 0;
  /** The share of a flinch that is still to come. */
  private flinching = 0;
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

  flinch(strength: number): void {
    this.blow = strength;
    this.flinching = 1;
  }

  advance(pose: RenderTransform, seconds: number): void {
    const { bob, springSeconds } = this.model;
    this.roll = 0;
    this.scale = 1;
    if (bob) this.hop(pose, seconds, bob);
    if (springSeconds) this.spring(seconds, springSeconds);
    if (this.flinching > 0) this.recoil(seconds);
  }

  private recoil(seconds: number): void {
    this.flinching = Math.max(0, this.flinching - seconds / FLINCH_SECONDS);
    const force = this.blow * this.flinching * this.flinching;
    this.roll += 0.22 * force * Math.cos((1 - this.flinching) * 3 * Math.PI);
    this.scale *= 1 + 0.12 * force;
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
