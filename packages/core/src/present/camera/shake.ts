import { sin } from "../../math/trig.js";
import { type CameraPose, slide } from "./cameraPose.js";

/** At full trauma: the share of the view's height that the picture moves by, and the radians that it rolls by. */
const SWAY = 0.045;
const ROLL = 0.04;

/** Trauma from 0 to 1, which blows add to and time takes away. The shake goes with its square. */
export class Shake {
  private trauma = 0;
  private decay = 1;
  private time = 0;

  add(trauma: number, decayPerSecond: number): void {
    if (trauma >= this.trauma) this.decay = decayPerSecond;
    this.trauma = Math.min(this.trauma + trauma, 1);
  }

  /** Moves on, and gives how hard it shakes with at least `steady` trauma. */
  advance(seconds: number, steady: number): number {
    this.time += seconds;
    this.trauma = Math.max(this.trauma - this.decay * seconds, 0);
    const trauma = Math.max(this.trauma, steady);
    return trauma * trauma;
  }

  /** A view in perspective turns, so that it cannot be shaken into a wall. An orthographic one slides. */
  apply(pose: CameraPose, strength: number, orthographic: boolean): CameraPose {
    if (strength === 0) return pose;
    const wave = (rate: number): number =>
      strength * (0.6 * sin(rate * this.time + rate) + 0.4 * sin(1.73 * rate * this.time));
    const { position, yaw, pitch, fov, viewHeight } = pose;
    const reach = SWAY * (orthographic ? viewHeight : (fov * Math.PI) / 180);
    if (orthographic) return { ...pose, position: slide(position, yaw, pitch, reach * wave(43), reach * wave(53)) };
    return { ...pose, yaw: yaw + reach * wave(43), pitch: pitch + reach * wave(53), roll: pose.roll + ROLL * wave(37) };
  }
}
