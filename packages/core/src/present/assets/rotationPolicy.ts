import { checkChoice, checkNumber, checkOptions } from "../../base/checkOptions.js";

/** The headings, in degrees, at which an asset may be placed. */
export type PlacementRotationPolicy =
  | { readonly mode: "free" }
  | { readonly mode: "snap"; readonly snapDegrees: number }
  | { readonly mode: "locked"; readonly degrees: number };

const RADIANS = Math.PI / 180;

/** The same direction, from 0 up to 360. */
export function normalizeDegrees(degrees: number): number {
  const rest = degrees % 360;
  return rest < 0 ? (rest + 360) % 360 : rest + 0;
}

/** The yaw, from -π to π, of a heading. A heading is in degrees clockwise from +Z, seen from above. */
export function headingToRotationY(heading: number): number {
  const degrees = normalizeDegrees(heading);
  return (degrees < 180 ? 0 - degrees : 360 - degrees) * RADIANS;
}

/** The heading, from 0 up to 360, of a yaw. */
export function rotationYToHeading(rotationY: number): number {
  return normalizeDegrees(-rotationY / RADIANS);
}

/** The nearest heading that is a whole number of steps. */
export function snapHeading(heading: number, snapDegrees: number): number {
  const step = checkNumber("snapDegrees", snapDegrees, 0.001, 360);
  const degrees = normalizeDegrees(heading);
  const below = Math.floor(degrees / step) * step;
  // A step that does not divide 360 leaves a shorter last one.
  const above = Math.min(below + step, 360);
  return normalizeDegrees(degrees - below < above - degrees ? below : above);
}

/**
 * The nearest heading that a policy allows. Without a policy, every heading is allowed.
 * @capability Keep a wall or a tile to quarter turns
 */
export function applyRotationPolicy(policy: PlacementRotationPolicy | undefined, heading: number): number {
  if (policy?.mode === "snap") return snapHeading(heading, policy.snapDegrees);
  return normalizeDegrees(policy?.mode === "locked" ? policy.degrees : heading);
}

/** Reads a policy, or its mode alone. `snapDegrees` defaults to 90 and `degrees` to 0. A fault throws. */
export function parseRotationPolicy(value: unknown, name = "rotation"): PlacementRotationPolicy {
  const isLong = typeof value === "object" && value !== null && !Array.isArray(value);
  const policy = (isLong ? value : { mode: value }) as Record<string, unknown>;
  const mode = checkChoice(isLong ? `${name}.mode` : name, policy.mode as string, ["free", "snap", "locked"]);
  checkOptions(name, policy, mode === "free" ? ["mode"] : ["mode", mode === "snap" ? "snapDegrees" : "degrees"]);
  if (mode === "locked") return { mode, degrees: checkNumber(`${name}.degrees`, policy.degrees ?? 0) };
  if (mode !== "snap") return { mode: "free" };
  return { mode, snapDegrees: checkNumber(`${name}.snapDegrees`, policy.snapDegrees ?? 90, 0.001, 360) };
}
