import { checkChoice, checkFlag, checkNumber, checkOptions, checkWhole } from "../base/checkOptions.js";
import type { Writable } from "../base/writable.js";
import { IDENTITY } from "../math/quat.js";
import { ZERO } from "../math/vec3.js";
import type { BodyDesc, BodyKind, BodyMotion } from "./backendTypes.js";
import { checkShape, SOLID_KINDS } from "./checkShape.js";
import { checkAmount, checkRotation, checkSize, checkVector, MAX_QUANTITY } from "./checkVectors.js";
import type { SolverBody } from "./solverTypes.js";

/** Every kind of body. */
export const BODY_KINDS: readonly BodyKind[] = ["static", "dynamic", "kinematic"];
/** The mask of all sixteen layers. */
export const ALL_LAYERS = 0xffff;

const AT_REST: BodyMotion = {
  position: ZERO,
  rotation: IDENTITY,
  velocity: ZERO,
  angularVelocity: ZERO,
  sleeping: false,
};
const MOTION_KEYS = Object.keys(AT_REST);
/** The keys of `BodyProperties`. */
export const PROPERTY_KEYS = [
  ...["shape", "kind", "mass", "friction", "restitution", "linearDamping", "angularDamping", "gravityScale"],
  ...["lockRotation", "layers", "mask", "sensor", "ccd", "contacts"],
];
const BODY_KEYS = [...PROPERTY_KEYS, ...MOTION_KEYS];

/** Gives a checked copy of a body with its defaults, and throws with the path of the fault otherwise. */
export function checkBody(name: string, desc: BodyDesc): SolverBody {
  checkOptions(name, desc, BODY_KEYS);
  const kind = checkChoice(`${name}.kind`, desc.kind ?? "dynamic", BODY_KINDS);
  const shape = checkShape(`${name}.shape`, desc.shape);
  if (kind === "dynamic" && !SOLID_KINDS.includes(shape.kind)) {
    throw new TypeError(
      `${name}.shape is a ${shape.kind}, which has no inside. Make it static or kinematic, or convex.`,
    );
  }
  const sensor = checkFlag(`${name}.sensor`, desc.sensor);
  return {
    ...AT_REST,
    ...copyMotion(name, desc, kind),
    shape,
    kind,
    mass: checkSize(`${name}.mass`, desc.mass ?? 1),
    friction: checkAmount(`${name}.friction`, desc.friction ?? 0.5),
    restitution: checkNumber(`${name}.restitution`, desc.restitution ?? 0, 0, 1),
    linearDamping: checkAmount(`${name}.linearDamping`, desc.linearDamping ?? 0),
    angularDamping: checkAmount(`${name}.angularDamping`, desc.angularDamping ?? 0),
    gravityScale: checkNumber(`${name}.gravityScale`, desc.gravityScale ?? 1, -MAX_QUANTITY, MAX_QUANTITY),
    lockRotation: checkFlag(`${name}.lockRotation`, desc.lockRotation),
    layers: checkWhole(`${name}.layers`, desc.layers ?? 1, 0, ALL_LAYERS),
    mask: checkWhole(`${name}.mask`, desc.mask ?? ALL_LAYERS, 0, ALL_LAYERS),
    sensor,
    ccd: checkFlag(`${name}.ccd`, desc.ccd),
    contacts: checkFlag(`${name}.contacts`, desc.contacts) || sensor,
  };
}

type MotionChange = Partial<BodyMotion> & { readonly sleeping: boolean };

/** Gives a checked copy of a change to a body's motion. It has only the keys that were given, and `sleeping`. */
export function checkMotion(name: string, motion: Partial<BodyMotion>, kind: BodyKind): MotionChange {
  checkOptions(name, motion, MOTION_KEYS);
  return copyMotion(name, motion, kind);
}

function copyMotion(name: string, motion: Partial<BodyMotion>, kind: BodyKind): MotionChange {
  const copy: Writable<MotionChange> = {
    sleeping: checkFlag(`${name}.sleeping`, motion.sleeping),
  };
  if (motion.position !== undefined) copy.position = checkVector(`${name}.position`, motion.position);
  if (motion.rotation !== undefined) copy.rotation = checkRotation(`${name}.rotation`, motion.rotation);
  for (const key of ["velocity", "angularVelocity"] as const) {
    if (motion[key] === undefined) continue;
    const speeds = checkVector(`${name}.${key}`, motion[key]);
    if (kind !== "static") copy[key] = speeds;
    else if (speeds.some((speed) => speed !== 0)) {
      throw new TypeError(`${name}.${key} is given to a static body, which cannot move. Make it kinematic.`);
    }
  }
  return copy;
}
