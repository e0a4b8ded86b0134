import { checkFlag, checkList, checkNumber, checkOptions } from "../../base/checkOptions.js";
import { checkVec3 } from "../../math/checkVec3.js";
import { lerp, smoothstep } from "../../math/scalar.js";
import { addScaled, scale, subtract, type Vec3, ZERO } from "../../math/vec3.js";
import { type CameraPose, lookingAt } from "./cameraPose.js";
import { FOV_RANGE } from "./resolveCamera.js";

/** A place that a cinematic passes through. */
export interface CameraKeyframe {
  /** Seconds from the start. Each keyframe's is later than the one before. */
  readonly time: number;
  readonly position: Vec3;
  /** A point, or the id of an entity to keep in view. */
  readonly lookAt: Vec3 | string;
  /** Degrees. Defaults to the rig's. */
  readonly fov?: number;
}

/** A smooth path for the camera, which starts and ends at rest. */
export interface Cinematic {
  readonly keyframes: readonly CameraKeyframe[];
  /** Whether it stays at its end until released. By default the camera blends back to its rig. */
  readonly hold?: boolean;
}

/**
 * Checks a cinematic now, rather than in each player's page, and gives it back.
 * @capability Fly the camera along a path
 */
export function defineCinematic(cinematic: Cinematic): Cinematic {
  checkOptions("A cinematic", cinematic, ["keyframes", "hold"]);
  checkFlag("A cinematic's hold", cinematic.hold);
  let earliest = 0;
  for (const [index, key] of checkList("A cinematic's keyframes", cinematic.keyframes, 1).entries()) {
    const name = `keyframes[${index}]`;
    checkOptions(name, key, ["time", "position", "lookAt", "fov"]);
    earliest = checkNumber(`${name}.time`, key.time, earliest) + 0.001;
    checkVec3(`${name}.position`, key.position);
    if (typeof key.lookAt !== "string") checkVec3(`${name}.lookAt`, key.lookAt);
    if (key.fov !== undefined) checkNumber(`${name}.fov`, key.fov, ...FOV_RANGE);
  }
  return cinematic;
}

/** The pose of a cinematic at a time. `pointOf` finds an entity. */
export function sampleCinematic(
  { keyframes: keys }: Cinematic,
  time: number,
  fov: number,
  pointOf: (id: string) => Vec3,
): CameraPose {
  const last = keys.length - 1;
  const later = keys.findIndex((key) => key.time > time);
  const to = later < 0 ? last : later;
  const from = later < 0 ? last : Math.max(to - 1, 0);
  const span = keys[to].time - keys[from].time;
  const t = span > 0 ? (time - keys[from].time) / span : 0;

  // A Hermite curve, whose velocity at each inner keyframe is that between its neighbours.
  function curve(pointAt: (key: CameraKeyframe) => Vec3): Vec3 {
    const velocity = (i: number): Vec3 =>
      i === 0 || i === last
        ? ZERO
        : scale(subtract(pointAt(keys[i + 1]), pointAt(keys[i - 1])), 1 / (keys[i + 1].time - keys[i - 1].time));
    const start = pointAt(keys[from]);
    const eased = addScaled(start, subtract(pointAt(keys[to]), start), smoothstep(0, 1, t));
    const leaving = addScaled(eased, velocity(from), span * t * (1 - t) * (1 - t));
    return addScaled(leaving, velocity(to), span * t * t * (t - 1));
  }

  const position = curve((key) => key.position);
  const target = curve(({ lookAt }) => (typeof lookAt === "string" ? pointOf(lookAt) : lookAt));
  return lookingAt(position, target, lerp(keys[from].fov ?? fov, keys[to].fov ?? fov, smoothstep(0, 1, t)), target);
}
