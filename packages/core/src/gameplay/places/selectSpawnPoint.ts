import { checkCallback, checkChoice, checkList, checkNumber, checkOptions } from "../../base/checkOptions.js";
import { pow } from "../../math/exponential.js";
import { pickWeighted } from "../../math/pickWeighted.js";
import { distanceBetween, type Vec3 } from "../../math/vec3.js";
import { checkPosition } from "../../state/checkPosition.js";

/** Whether points near what is avoided, or far from it, are likelier. */
export type SpawnPointDistanceBias = "near" | "far" | "none";

/** What a spawn point is picked from, and how. */
export interface SpawnPointSelectionOptions {
  readonly candidates: readonly Vec3[];
  /** In the rules, `ctx.rng`. */
  readonly random: () => number;
  /** Such as where the enemies are. A point's distance is that to the nearest of them. */
  readonly avoid?: readonly Vec3[];
  /** Points nearer than this are left out. If all are, the furthest is taken. */
  readonly minDistance?: number;
  /** Defaults to `"far"`. */
  readonly distanceBias?: SpawnPointDistanceBias;
  /** The power of the distance that a point's chance follows, from 0 to 16. Defaults to 1. */
  readonly biasStrength?: number;
}

/**
 * Picks one of the candidates, or null if there are none.
 * @capability Respawn a player away from their enemies
 */
export function selectSpawnPoint(options: SpawnPointSelectionOptions): Vec3 | null {
  const name = "selectSpawnPoint";
  checkOptions(name, options, ["candidates", "random", "avoid", "minDistance", "distanceBias", "biasStrength"]);
  const { candidates, random, avoid = [], minDistance = 0, distanceBias = "far", biasStrength = 1 } = options;
  checkCallback(`${name}: random`, random);
  checkNumber(`${name}: minDistance`, minDistance, 0);
  checkChoice(`${name}: distanceBias`, distanceBias, ["near", "far", "none"]);
  checkNumber(`${name}: biasStrength`, biasStrength, 0, 16);
  for (const [field, points] of Object.entries({ candidates, avoid })) {
    for (const [i, point] of checkList(`${name}: ${field}`, points).entries()) checkPosition(`${field}[${i}]`, point);
  }
  if (avoid.length === 0) return pickWeighted(candidates, () => 1, random) ?? null;

  const measured = candidates.map((point) => ({
    point,
    distance: avoid.reduce((least, other) => Math.min(least, distanceBetween(point, other)), Infinity),
  }));
  const exponent = { near: -biasStrength, far: biasStrength, none: 0 }[distanceBias];
  const picked = pickWeighted(
    measured,
    ({ distance }) => (distance < minDistance ? 0 : pow(1 + distance, exponent)),
    random,
  );
  return (picked ?? measured.sort((a, b) => b.distance - a.distance)[0])?.point ?? null;
}
