import { checkList, checkNumber, checkOptions, checkWhole } from "../../base/checkOptions.js";
import { checkVec3 } from "../../math/checkVec3.js";
import { IDENTITY, type Quat, quatAbout } from "../../math/quat.js";
import { clamp } from "../../math/scalar.js";
import { atan2 } from "../../math/trig.js";
import {
  addScaled,
  cross,
  distanceBetween,
  dot,
  lengthOf,
  normalize,
  subtract,
  UP,
  type Vec3,
} from "../../math/vec3.js";

const TINY = 1e-9;

/** A limb's three joints as they are, and where its tip should go. */
export interface TwoBoneInput {
  readonly root: Vec3;
  readonly mid: Vec3;
  readonly tip: Vec3;
  readonly target: Vec3;
  /** A point that the middle joint bends toward. Defaults to where that joint is. */
  readonly pole?: Vec3;
}

/**
 * Bends a limb. Its bones keep their lengths, so a target that is too far or too near gets the nearest point in reach.
 * @capability Put a foot or a hand on a point
 */
export function solveTwoBone(input: TwoBoneInput): { mid: Vec3; tip: Vec3; reached: boolean } {
  checkOptions("solveTwoBone", input, ["root", "mid", "tip", "target", "pole"]);
  const { root, mid, tip, target, pole = mid } = input;
  for (const [key, point] of Object.entries({ root, mid, tip, target, pole })) {
    checkVec3(`solveTwoBone: ${key}`, point);
  }
  const upper = distanceBetween(root, mid);
  const lower = distanceBetween(mid, tip);
  const wanted = distanceBetween(root, target);
  const span = clamp(wanted, Math.abs(upper - lower), upper + lower);
  const axis = directionOf(subtract(target, root), subtract(tip, root));
  const across = (point: Vec3): Vec3 => addScaled(subtract(point, root), axis, -dot(subtract(point, root), axis));
  const bend = directionOf(across(pole), across(mid), sidewaysOf(axis));
  const along = span > TINY ? (upper * upper - lower * lower + span * span) / (2 * span) : 0;
  const out = Math.sqrt(Math.max(0, upper * upper - along * along));
  return {
    mid: addScaled(addScaled(root, axis, along), bend, out),
    tip: addScaled(root, axis, span),
    reached: Math.abs(span - wanted) < 1e-6,
  };
}

/** A chain's joints as they are, from its fixed root, and where its end should go. */
export interface FabrikInput {
  readonly joints: readonly Vec3[];
  readonly target: Vec3;
  /** Metres from the target that count as reached. Defaults to 0.001. */
  readonly tolerance?: number;
  /** The most passes. Defaults to 100. */
  readonly iterations?: number;
}

/**
 * Bends a chain of any length by FABRIK. Its bones keep their lengths, and it points straight at a target beyond reach.
 * @capability Bend a tail, a tentacle or a spine toward a point
 */
export function solveFabrik(input: FabrikInput): { joints: Vec3[]; reached: boolean } {
  checkOptions("solveFabrik", input, ["joints", "target", "tolerance", "iterations"]);
  const { target } = input;
  const joints = [...checkList("solveFabrik: joints", input.joints, 2)];
  for (const [index, joint] of joints.entries()) checkVec3(`solveFabrik: joints[${index}]`, joint);
  checkVec3("solveFabrik: target", target);
  const tolerance = checkNumber("solveFabrik: tolerance", input.tolerance ?? 0.001, 0);
  const iterations = checkWhole("solveFabrik: iterations", input.iterations ?? 100, 1, 10_000);
  const [root] = joints;
  const last = joints.length - 1;
  const lengths = joints.slice(1).map((joint, i) => distanceBetween(joints[i], joint));
  const axis = directionOf(subtract(target, root), subtract(joints[last], root));
  const isReached = (): boolean => distanceBetween(joints[last], target) <= tolerance;
  const pull = (moved: number, to: number): void => {
    const direction = directionOf(subtract(joints[moved], joints[to]), axis);
    joints[moved] = addScaled(joints[to], direction, lengths[Math.min(moved, to)]);
  };

  if (distanceBetween(root, target) >= lengths.reduce((sum, length) => sum + length)) {
    for (let i = 0; i < last; i++) joints[i + 1] = addScaled(joints[i], axis, lengths[i]);
    return { joints, reached: isReached() };
  }
  // A chain in line with its target would only slide along that line, so it is bowed first.
  if (!isReached() && joints.every((joint) => lengthOf(cross(subtract(joint, root), axis)) < 1e-6)) {
    for (let i = 1; i < last; i++) joints[i] = addScaled(joints[i], sidewaysOf(axis), lengths[i] / 2);
  }
  for (let pass = 0; pass < iterations && !isReached(); pass++) {
    joints[last] = target;
    for (let i = last - 1; i > 0; i--) pull(i, i + 1);
    for (let i = 1; i <= last; i++) pull(i, i - 1);
  }
  return { joints, reached: isReached() };
}

/** An eye, the way that it looks now, and what it should look at. */
export interface LookAtInput {
  readonly from: Vec3;
  readonly forward: Vec3;
  readonly target: Vec3;
  /** The most radians that it turns. Defaults to no limit. */
  readonly maxAngle?: number;
  /** The share of the turn that it makes. Defaults to 1. */
  readonly weight?: number;
}

/**
 * The shortest turn from `forward` toward a target, to apply after the bone's own rotation in the same space.
 * @capability Turn a head or a turret toward a point
 */
export function solveLookAt(input: LookAtInput): Quat {
  checkOptions("solveLookAt", input, ["from", "forward", "target", "maxAngle", "weight"]);
  for (const key of ["from", "forward", "target"] as const) checkVec3(`solveLookAt: ${key}`, input[key]);
  checkNumber("solveLookAt: the length of forward", lengthOf(input.forward), TINY);
  const maxAngle = checkNumber("solveLookAt: maxAngle", input.maxAngle ?? Math.PI, 0);
  const weight = checkNumber("solveLookAt: weight", input.weight ?? 1, 0, 1);
  const forward = normalize(input.forward);
  const wanted = directionOf(subtract(input.target, input.from), forward);
  const normal = cross(forward, wanted);
  const angle = weight * Math.min(maxAngle, atan2(lengthOf(normal), dot(forward, wanted)));
  // To look straight back, it turns about the vertical.
  const upright = addScaled(UP, forward, -forward[1]);
  return angle < TINY ? IDENTITY : quatAbout(directionOf(normal, upright, sidewaysOf(forward)), angle);
}

/** The direction of the first vector that has one. */
function directionOf(...vectors: Vec3[]): Vec3 {
  return normalize(vectors.find((vector) => lengthOf(vector) > TINY) ?? UP);
}

function sidewaysOf(axis: Vec3): Vec3 {
  return normalize(cross(Math.abs(axis[0]) < 0.9 ? [1, 0, 0] : UP, axis));
}
