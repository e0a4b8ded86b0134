import { checkList, checkNumber, checkOptions, checkWhole } from "../../base/checkOptions.js";
import { freezeValue } from "../../codec/plainValue.js";
import { dot, subtract, type Vec3 } from "../../math/vec3.js";
import { checkPosition } from "../../state/checkPosition.js";

/** A ball that a racer must enter. */
export interface Checkpoint {
  readonly center: Vec3;
  readonly radius: number;
}

/** Checkpoints in the order that they are taken. The last is the finish line, and ends each lap. */
export interface RaceTrack {
  readonly checkpoints: readonly Checkpoint[];
  readonly laps: number;
}

/** Checks a track. `laps` defaults to 1. */
export function raceTrack(config: { readonly checkpoints: readonly Checkpoint[]; readonly laps?: number }): RaceTrack {
  checkOptions("raceTrack", config, ["checkpoints", "laps"]);
  const laps = checkWhole("raceTrack: laps", config.laps ?? 1, 1, 1000);
  const checkpoints = checkList("raceTrack: checkpoints", config.checkpoints, Math.min(laps, 2));
  for (const [index, checkpoint] of checkpoints.entries()) {
    const path = `raceTrack: checkpoints[${index}]`;
    checkOptions(path, checkpoint, ["center", "radius"]);
    checkPosition(path, checkpoint.center);
    checkNumber(`${path}.radius`, checkpoint.radius, 0.001);
  }
  return freezeValue({ checkpoints, laps }, "raceTrack");
}

/** The share of a straight move at which it is first in a checkpoint, no earlier than `after`, or null. */
export function entryShare({ center, radius }: Checkpoint, from: Vec3, to: Vec3, after: number): number | null {
  const [offset, move] = [subtract(from, center), subtract(to, from)];
  const [a, b, c] = [dot(move, move), dot(offset, move), dot(offset, offset) - radius * radius];
  if (a === 0) return c <= 0 ? after : null;
  const root = Math.sqrt(b * b - a * c);
  const share = Math.max((-b - root) / a, after);
  return share <= Math.min((-b + root) / a, 1) ? share : null;
}
