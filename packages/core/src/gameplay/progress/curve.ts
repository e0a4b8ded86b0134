import { checkChoice, checkList, checkNumber, checkOptions } from "../../base/checkOptions.js";
import { pow } from "../../math/exponential.js";
import { clamp, lerp } from "../../math/scalar.js";

/** A number that depends on a level, as plain data. Levels start at 1, where a curve with a `base` gives that. */
export type Curve = (
  | { readonly kind: "const"; readonly value: number }
  /** `base + per * (level - 1)`. */
  | { readonly kind: "linear"; readonly base: number; readonly per: number }
  /** `base * level ^ exponent`. */
  | { readonly kind: "power"; readonly base: number; readonly exponent: number }
  /** `base * ratio ^ (level - 1)`. */
  | { readonly kind: "geometric"; readonly base: number; readonly ratio: number }
  /** One value for each level. The last goes on for ever. */
  | { readonly kind: "steps"; readonly values: readonly number[] }
  /** Straight lines between points in rising order of level, and level beyond the ends. */
  | { readonly kind: "piecewise"; readonly points: readonly (readonly [level: number, value: number])[] }
) & { readonly round?: "floor" | "ceil" | "round"; readonly min?: number; readonly max?: number };

const ROUNDINGS = { floor: Math.floor, ceil: Math.ceil, round: Math.round };
const FIELDS = {
  const: ["value"],
  linear: ["base", "per"],
  power: ["base", "exponent"],
  geometric: ["base", "ratio"],
  steps: ["values"],
  piecewise: ["points"],
} as const;

/**
 * Checks a curve, and gives its function, which is the same on every engine. `name` is for its errors.
 * @capability Scale a cost, reward or stat with a level
 */
export function curve(spec: Curve, name = "A curve"): (level: number) => number {
  checkChoice<string>(`${name}: kind`, spec?.kind, Object.keys(FIELDS));
  checkOptions(name, spec, ["kind", ...FIELDS[spec.kind], "round", "min", "max"]);
  const min = spec.min === undefined ? -Infinity : checkNumber(`${name}: min`, spec.min);
  const max = spec.max === undefined ? Infinity : checkNumber(`${name}: max`, spec.max, min);
  const round = spec.round && ROUNDINGS[checkChoice(`${name}: round`, spec.round, ["floor", "ceil", "round"] as const)];
  const shape = shapeOf(spec, (field, value, least) => checkNumber(`${name}: ${field}`, value, least), name);
  return (level) => {
    const value = shape(checkNumber(`${name}: a level`, level, 0));
    // A power that should be whole may be a few bits off, and must not be rounded to its neighbour.
    const nearest = Math.round(value);
    const exact = Math.abs(value - nearest) < 1e-12 * Math.abs(nearest) ? nearest : value;
    return clamp(round ? round(exact) : exact, min, max);
  };
}

type NumberCheck = (field: string, value: unknown, least?: number) => number;

function shapeOf(spec: Curve, number: NumberCheck, name: string): (level: number) => number {
  switch (spec.kind) {
    case "const": {
      const value = number("value", spec.value);
      return () => value;
    }
    case "linear": {
      const [base, per] = [number("base", spec.base), number("per", spec.per)];
      return (level) => base + per * (level - 1);
    }
    case "power": {
      const [base, exponent] = [number("base", spec.base), number("exponent", spec.exponent)];
      return (level) => base * pow(level, exponent);
    }
    case "geometric": {
      const [base, ratio] = [number("base", spec.base), number("ratio", spec.ratio, 0)];
      return (level) => base * pow(ratio, level - 1);
    }
    case "steps": {
      const values = checkList(`${name}: values`, spec.values, 1).map((value, i) => number(`values[${i}]`, value));
      return (level) => values[clamp(Math.floor(level), 1, values.length) - 1];
    }
    case "piecewise": {
      const points = checkList(`${name}: points`, spec.points, 1).map((point, i, all) => [
        number(`points[${i}][0]`, point?.[0], all[i - 1]?.[0]),
        number(`points[${i}][1]`, point[1]),
      ]);
      return (level) => {
        const next = points.findIndex(([at]) => at > level);
        if (next <= 0) return points[next === 0 ? 0 : points.length - 1][1];
        const [[from, low], [to, high]] = [points[next - 1], points[next]];
        return lerp(low, high, (level - from) / (to - from));
      };
    }
  }
}
