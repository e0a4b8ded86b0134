import { checkChoice, checkNumber, checkOptions } from "../../base/checkOptions.js";
import { messageOf } from "../../base/errors.js";
import { isPlainObject } from "../../codec/plainValue.js";
import { checkVec3 } from "../../math/checkVec3.js";
import { cos, sin } from "../../math/trig.js";
import { add, scale, subtract, type Vec3, ZERO } from "../../math/vec3.js";
import type { ModelBounds } from "../../movement/colliders/fitColliders.js";
import { dimsOfBounds, type Footprint, type ModelDims } from "./modelDims.js";
import { type PlacementRotationPolicy, parseRotationPolicy } from "./rotationPolicy.js";

/**
 * The point of a model that is put at its position: its file's `origin`, the middle of its `base` or its `top`, its
 * `center`, its least `corner` once it faces +Z, or a point in its file's own units and axes.
 */
export type AssetAnchor = "origin" | "base" | "center" | "top" | "corner" | Vec3;

/**
 * How a model's file differs from the engine, where a thing is in metres, faces +Z and stands on its origin.
 * @capability Correct a model's units, facing or pivot
 */
export interface AssetSpace {
  /** The file's unit, or how many metres it is. Defaults to `"m"`. */
  readonly units?: "m" | "cm" | "mm" | "in" | "ft" | number;
  /** Where its front points in the file. Defaults to `"+z"`. */
  readonly facing?: "+z" | "-z" | "+x" | "-x";
  /** Defaults to `"origin"`. */
  readonly anchor?: AssetAnchor;
  /** The ground that it takes, in metres around its anchor, in place of what is measured: a tree's trunk, say. */
  readonly footprint?: Footprint;
  /** How it may be turned when it is placed. Defaults to freely. */
  readonly rotation?: PlacementRotationPolicy;
}

/** One fault of an asset space. */
export interface AssetSpaceIssue {
  /** It is empty if the whole is no object. */
  readonly field: string;
  readonly message: string;
}

const METRES = { m: 1, cm: 0.01, mm: 0.001, in: 0.0254, ft: 0.3048 };
/** The sine and cosine of the yaw that brings each front to +Z. */
const TURNS = { "+z": [0, 1], "-z": [0, -1], "+x": [-1, 0], "-x": [1, 0] };
const YAWS = { "+z": 0, "-z": Math.PI, "+x": -Math.PI / 2, "-x": Math.PI / 2 };

const READERS: Record<string, (value: unknown, name: string) => unknown> = {
  units: (value, name) =>
    typeof value === "number" ? checkNumber(name, value, 1e-6) : checkChoice(name, value, Object.keys(METRES)),
  facing: (value, name) => checkChoice(name, value, Object.keys(TURNS)),
  anchor(value, name) {
    if (!Array.isArray(value)) return checkChoice(name, value, ["origin", "base", "center", "top", "corner"]);
    return [...checkVec3(name, value)];
  },
  footprint(value, name) {
    if (!isPlainObject(value)) throw new TypeError(`${name} must be { w, d }, not ${JSON.stringify(value)}.`);
    const { w, d } = value as Record<string, unknown>;
    checkOptions(name, value as object, ["w", "d"]);
    return { w: checkNumber(`${name}.w`, w, 0.001), d: checkNumber(`${name}.d`, d, 0.001) };
  },
  rotation: parseRotationPolicy,
};

/** Lists every fault of what should be an asset space. `name` is what the messages call it. */
export function validateAssetSpace(value: unknown, name = "space"): AssetSpaceIssue[] {
  if (!isPlainObject(value))
    return [{ field: "", message: `${name} must be an object, not ${JSON.stringify(value)}.` }];
  return Object.entries(value as object).flatMap(([field, given]) => {
    try {
      checkOptions(name, { [field]: given }, Object.keys(READERS));
      if (given !== undefined) READERS[field](given, `${name}.${field}`);
      return [];
    } catch (error) {
      return [{ field, message: messageOf(error) }];
    }
  });
}

/** Reads an asset space from plain data, and throws its first fault. */
export function parseAssetSpace(value: unknown, name = "space"): AssetSpace {
  const [issue] = validateAssetSpace(value, name);
  if (issue) throw new TypeError(issue.message);
  const given = Object.entries(value as object).filter(([, part]) => part !== undefined);
  return Object.fromEntries(given.map(([field, part]) => [field, READERS[field](part, name)]));
}

/** A length of a model's file, in metres. */
export function toEngineUnits(length: number, { units = 1 }: AssetSpace = {}): number {
  return length * (typeof units === "number" ? units : METRES[units]);
}

/** The yaw to draw a file at, so that its front points along `rotationY`. */
export function resolveFacingRotationY({ facing = "+z" }: AssetSpace = {}, rotationY = 0): number {
  return rotationY + YAWS[facing];
}

/** The metres to move a model by, once it is scaled and turned, to bring its anchor to the origin. `bounds` are its file's. */
export function resolveAnchorOffset(space: AssetSpace, bounds: ModelBounds): Vec3 {
  const { anchor = "origin" } = space;
  if (anchor === "origin") return ZERO;
  if (typeof anchor !== "string") return subtract(ZERO, toEnginePoint(anchor, space));
  const { min, max } = toEngineBounds(bounds, space);
  const [x, y, z] = scale(add(min, max), 0.5);
  return subtract(ZERO, anchor === "corner" ? min : [x, { base: min[1], center: y, top: max[1] }[anchor], z]);
}

/** The dims of a model as it is drawn, from its file's `bounds`. */
export function measureAsset(bounds: ModelBounds, space: AssetSpace = {}): ModelDims {
  const { min, max } = toEngineBounds(bounds, space);
  const offset = resolveAnchorOffset(space, bounds);
  const dims = dimsOfBounds({ min: add(min, offset), max: add(max, offset) });
  const { footprint, anchor } = space;
  if (!footprint) return dims;
  const center = anchor === "corner" ? { x: footprint.w / 2, z: footprint.d / 2 } : { x: 0, z: 0 };
  return { ...dims, footprint, center };
}

/** The footprint along the world's axes of one that is turned by a yaw. Quarter turns are exact. */
export function rotatedFootprint({ w, d }: Footprint, rotationY: number): Footprint {
  const [across, along] = [sin(rotationY), cos(rotationY)].map((part) => Math.round(Math.abs(part) * 1e12) / 1e12);
  return { w: w * along + d * across, d: w * across + d * along };
}

function toEnginePoint([x, y, z]: Vec3, space: AssetSpace): Vec3 {
  const [sine, cosine] = TURNS[space.facing ?? "+z"];
  return scale([x * cosine + z * sine, y, z * cosine - x * sine], toEngineUnits(1, space));
}

function toEngineBounds({ min, max }: ModelBounds, space: AssetSpace): ModelBounds {
  const [a, b] = [toEnginePoint(min, space), toEnginePoint(max, space)];
  return {
    min: [Math.min(a[0], b[0]), a[1], Math.min(a[2], b[2])],
    max: [Math.max(a[0], b[0]), b[1], Math.max(a[2], b[2])],
  };
}
