import { checkList, checkOptions, checkString } from "../../base/checkOptions.js";
import { subtract, type Vec3 } from "../../math/vec3.js";
import type { JointProperties } from "../../physics/backendTypes.js";
import { checkJoint } from "../../physics/checkJoint.js";
import { checkVector } from "../../physics/checkVectors.js";
import type { EntityBody } from "../../state/sceneTypes.js";
import { checkEntityBody } from "../bodies/checkEntityBody.js";

/** What holds a part to an earlier one. `at` is the pivot, in the figure's frame. */
export type RagdollJoint = { readonly parent: string; readonly at: Vec3 } & (
  | { readonly kind: "ball" | "fixed" }
  | { readonly kind: "hinge"; readonly axis: Vec3; readonly limits?: readonly [min: number, max: number] }
);

/** One body of a ragdoll. The figure stands on its origin and faces +Z. */
export interface RagdollPart {
  readonly name: string;
  /** Its entity's kind is the ragdoll's name, a dot and this. Defaults to `name`. */
  readonly kind?: string;
  readonly position: Vec3;
  readonly body: EntityBody;
  /** Every part but the first has one. */
  readonly joint?: RagdollJoint;
}

/** A checked part, whose joint is in the frames of its two bodies. */
export interface CheckedPart extends Required<Omit<RagdollPart, "joint">> {
  readonly mass: number;
  readonly link?: { readonly parent: string; readonly joint: JointProperties };
}

const FLESH = { friction: 0.8, angularDamping: 2 };
const box = (mass: number, ...halfExtents: Vec3): EntityBody => ({
  shape: { kind: "box", halfExtents },
  mass,
  ...FLESH,
});
const capsule = (mass: number, radius: number, length: number): EntityBody => ({
  shape: { kind: "capsule", radius, halfHeight: length / 2 - radius },
  mass,
  ...FLESH,
});
const ball = (parent: string, ...at: Vec3): RagdollJoint => ({ kind: "ball", parent, at });
/** A positive angle swings what hangs below the pivot backwards. */
const hinge = (parent: string, at: Vec3, min: number, max: number): RagdollJoint => ({
  kind: "hinge",
  parent,
  at,
  axis: [1, 0, 0],
  limits: [min, max],
});

function limbs(side: string, x: number): RagdollPart[] {
  const [arm, leg] = [0.29 * x, 0.1 * x];
  const part = (kind: string, position: Vec3, body: EntityBody, joint: RagdollJoint): RagdollPart => ({
    name: kind + side,
    kind,
    position,
    body,
    joint,
  });
  return [
    part("arm", [arm, 1.31, 0], capsule(2.5, 0.06, 0.32), ball("chest", arm, 1.45, 0)),
    part("forearm", [arm, 0.97, 0], capsule(2, 0.05, 0.36), hinge(`arm${side}`, [arm, 1.15, 0], -2.4, 0)),
    part("thigh", [leg, 0.68, 0], capsule(8, 0.08, 0.44), ball("pelvis", leg, 0.9, 0)),
    part("shin", [leg, 0.23, 0], capsule(4.5, 0.07, 0.46), hinge(`thigh${side}`, [leg, 0.46, 0], 0, 2.4)),
  ];
}

/** A figure of 1.8 m and 70 kg in eleven parts, with its arms at its sides. */
export const HUMANOID_RAGDOLL: readonly RagdollPart[] = [
  { name: "pelvis", position: [0, 1, 0], body: box(11, 0.17, 0.1, 0.11) },
  {
    name: "chest",
    position: [0, 1.31, 0],
    body: box(20, 0.21, 0.2, 0.12),
    joint: hinge("pelvis", [0, 1.1, 0], -0.4, 0.9),
  },
  {
    name: "head",
    position: [0, 1.67, 0],
    body: { shape: { kind: "sphere", radius: 0.13 }, mass: 5, ...FLESH },
    joint: hinge("chest", [0, 1.52, 0], -0.6, 0.7),
  },
  ...limbs("Left", 1),
  ...limbs("Right", -1),
];

/** Fills in the parts' defaults, or throws with the path of a fault. */
export function checkParts(label: string, parts: readonly RagdollPart[]): CheckedPart[] {
  const places = new Map<string, Vec3>();
  return checkList(label, parts, 1).map((part, index) => {
    const path = `${label}[${index}]`;
    checkOptions(path, part, ["name", "kind", "position", "body", "joint"]);
    const name = checkString(`${path}.name`, part.name);
    if (places.has(name)) throw new RangeError(`${path}.name is ${JSON.stringify(name)}, as an earlier part's is.`);
    const position = checkVector(`${path}.position`, part.position);
    const { mass } = checkEntityBody(`${path}.body`, part.body).properties;
    const checked = { name, kind: checkString(`${path}.kind`, part.kind ?? name), position, body: part.body, mass };
    const parent = part.joint && places.get(part.joint.parent);
    places.set(name, position);
    if (index === 0 && !part.joint) return checked;
    if (!part.joint || !parent) throw new RangeError(`${path}.joint.parent must name an earlier part.`);
    const { parent: parentName, at, ...rest } = part.joint;
    const pivot = checkVector(`${path}.joint.at`, at);
    const anchors = { anchorA: subtract(pivot, parent), anchorB: subtract(pivot, position) };
    return {
      ...checked,
      link: { parent: parentName, joint: checkJoint(`${path}.joint`, { ...rest, ...anchors }, []) },
    };
  });
}
