import { checkList, checkNumber, checkOptions } from "../../base/checkOptions.js";
import { lerp } from "../../math/scalar.js";

/** The share of its grip that a tyre has, by how it slips: 0 is rolling straight, and 1 is sliding sideways. */
export interface GripCurve {
  /** In rising order of `slip`. */
  readonly points: readonly { readonly slip: number; readonly grip: number }[];
}

/** Whole grip up to about 12 degrees of slip, and then less, so that a slide lasts but can be caught. */
export const DEFAULT_GRIP_CURVE: GripCurve = Object.freeze({
  points: Object.freeze([
    { slip: 0, grip: 1 },
    { slip: 0.2, grip: 1 },
    { slip: 0.5, grip: 0.85 },
    { slip: 1, grip: 0.7 },
  ]),
});

/**
 * The grip at a slip of either sign. It goes straight between points, and is level beyond them.
 * @capability Read a tyre's grip at some slip
 */
export function sampleGripCurve({ points }: GripCurve, slip: number): number {
  const at = Math.abs(checkNumber("slip", slip));
  const next = checkList("A grip curve's points", points, 1).findIndex((point) => point.slip > at);
  if (next <= 0) return points[next === 0 ? 0 : points.length - 1].grip;
  const [from, to] = [points[next - 1], points[next]];
  return lerp(from.grip, to.grip, (at - from.slip) / (to.slip - from.slip));
}

/** Gives a checked copy of a curve. */
export function checkGripCurve(name: string, curve: GripCurve): GripCurve {
  checkOptions(name, curve, ["points"]);
  const points = checkList(`${name}.points`, curve.points, 1).map((point, i) => ({
    slip: checkNumber(`${name}.points[${i}].slip`, point?.slip, curve.points[i - 1]?.slip ?? 0, 1),
    grip: checkNumber(`${name}.points[${i}].grip`, point.grip, 0, 10),
  }));
  return { points };
}
