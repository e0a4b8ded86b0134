import {
  checkCallback,
  checkChoice,
  checkFlag,
  checkList,
  checkNumber,
  checkOptions,
  checkString,
} from "../../base/checkOptions.js";
import { describeValue, freezeValue, isPlainObject, valuesEqual } from "../../codec/plainValue.js";
import { clamp } from "../../math/scalar.js";
import { normalizeColor } from "./normalizeColor.js";

/** Rises when a control's kinds or fields change. Each snapshot has it, for scripts that read its controls. */
export const CONTROL_SCHEMA_VERSION = 1;

/** How a value is edited. */
export type DevtoolsControlKind =
  "slider" | "toggle" | "color" | "select" | "text" | "vec2" | "vec3" | "vec4" | "interval" | "angle" | "enum";
/** What an angle is kept in. The overlay shows degrees either way. */
export type AngleUnit = "rad" | "deg";
/** The value of an `interval` control. */
export type TunableInterval = { min: number; max: number };
/** The value of a `vec2` control. */
export type TunableVec2 = [number, number];
/** The value of a `vec3` control. */
export type TunableVec3 = [number, number, number];
/** The value of a `vec4` control. */
export type TunableVec4 = [number, number, number, number];

/** One value of an `enum` control, and what it is called. */
export interface TunableChoice<T = unknown> {
  readonly value: T;
  readonly label?: string;
}

/** How a value may be tuned. An option that its kind has no use for throws. */
export interface TunableOptions<T = unknown> {
  /** By default it follows from the value, or from `options`, `choices` or `unit`. */
  readonly kind?: DevtoolsControlKind;
  /** They default to the parts of the name after and before its last `/`. */
  readonly label?: string;
  readonly group?: string;
  /** Each number of the value is clamped to these. Without them it is free. */
  readonly min?: number;
  readonly max?: number;
  /** Of a slider or an arrow key. */
  readonly step?: number;
  /** Rounds each number of the value. */
  readonly integer?: boolean;
  /** The values of a `select`. */
  readonly options?: readonly T[];
  /** The values of an `enum`, with labels. */
  readonly choices?: readonly TunableChoice<T>[];
  /** Of an `angle`, and its `min`, `max` and `step`. Defaults to radians. */
  readonly unit?: AngleUnit;
  /** Called after each change, to rebuild what was made from the value. */
  onChange?(value: T): void;
}

/** A control's options, checked. A `select` has its `options` as `choices`. */
export interface ControlSchema extends Pick<TunableOptions, "min" | "max" | "step" | "integer" | "choices" | "unit"> {
  readonly kind: DevtoolsControlKind;
}

const ANY_KIND = ["kind", "label", "group", "onChange"];
const NUMERIC = ["min", "max", "step", "integer"];
const OPTIONS: Readonly<Record<DevtoolsControlKind, readonly string[]>> = {
  slider: NUMERIC,
  toggle: [],
  color: [],
  select: ["options"],
  text: [],
  vec2: NUMERIC,
  vec3: NUMERIC,
  vec4: NUMERIC,
  interval: NUMERIC,
  angle: [...NUMERIC, "unit"],
  enum: ["choices"],
};

/** The kind of control that a value gets by its form alone, if any. */
export function kindOf(value: unknown): DevtoolsControlKind | undefined {
  if (typeof value === "boolean") return "toggle";
  if (typeof value === "string") return normalizeColor(value) ? "color" : "text";
  if (Array.isArray(value)) {
    return [...value].every(Number.isFinite) ? (["vec2", "vec3", "vec4"] as const)[value.length - 2] : undefined;
  }
  if (!isPlainObject(value)) return Number.isFinite(value) ? "slider" : undefined;
  const { min, max } = value as TunableInterval;
  return Object.keys(value).length === 2 && [min, max].every(Number.isFinite) && min <= max ? "interval" : undefined;
}

/** Throws, under `owner`, unless the options and the first value agree. */
export function schemaOf(owner: string, initial: unknown, options: TunableOptions): ControlSchema {
  checkOptions(owner, options, [...ANY_KIND, ...NUMERIC, "options", "choices", "unit"]);
  const implied = options.choices ? "enum" : options.options ? "select" : options.unit ? "angle" : kindOf(initial);
  const kind = options.kind ?? implied;
  if (kind === undefined) {
    const forms = "a finite number, boolean, string, list of 2 to 4 numbers or { min, max }";
    throw new TypeError(`${owner} must start as ${forms}, not ${describeValue(initial)}.`);
  }
  checkChoice(`${owner}: kind`, kind, Object.keys(OPTIONS));
  checkOptions(`${owner}, as a ${kind},`, options, [...ANY_KIND, ...OPTIONS[kind]]);
  for (const key of ["label", "group"] as const) checkString(`${owner}: ${key}`, options[key] ?? "");
  if (options.onChange !== undefined) checkCallback(`${owner}: onChange`, options.onChange);
  const { min, max, step, integer } = options;
  if (min !== undefined) checkNumber(`${owner}: min`, min);
  if (max !== undefined) checkNumber(`${owner}: max`, max, min);
  checkNumber(`${owner}: step`, step ?? 1, 1e-12);
  checkFlag(`${owner}: integer`, integer);
  const unit =
    kind === "angle" ? checkChoice<AngleUnit>(`${owner}: unit`, options.unit ?? "rad", ["rad", "deg"]) : undefined;
  const listed = options.choices ?? checkList(`${owner}: options`, options.options ?? []).map((value) => ({ value }));
  const choices = kind === "enum" || kind === "select" ? checkList(`${owner}: its choices`, listed, 1) : undefined;
  const schema = { kind, min, max, step, integer, unit, choices };
  requireAllowed(owner, schema, initial);
  return schema;
}

/** A frozen copy of a value, clamped and rounded. One of the wrong form throws. */
export function fitValue(owner: string, schema: ControlSchema, value: unknown): unknown {
  const { kind, choices, integer, min = -Infinity, max = Infinity } = schema;
  if (choices) {
    if (choices.some((choice) => valuesEqual(choice.value, value))) return freezeValue(value, owner);
    const listed = choices.map((choice) => shown(choice.value)).join(", ");
    throw new TypeError(`${owner} must be one of ${listed}, not ${shown(value)}.`);
  }
  const fits = kind === "text" ? typeof value === "string" : kindOf(value) === (kind === "angle" ? "slider" : kind);
  if (!fits) throw new TypeError(`${owner} takes ${formOf(kind)}, not ${shown(value)}.`);
  const [least, most] = integer ? [Math.ceil(min), Math.floor(max)] : [min, max];
  const fit = (number: number): number => clamp(integer ? Math.round(number) : number, least, most) + 0;
  if (Array.isArray(value)) return Object.freeze(value.map(fit));
  if (typeof value === "number") return fit(value);
  if (kind !== "interval") return value;
  return Object.freeze({ min: fit((value as TunableInterval).min), max: fit((value as TunableInterval).max) });
}

/** Throws unless a control takes a value as it is. */
export function requireAllowed(owner: string, schema: ControlSchema, value: unknown): void {
  const fitted = fitValue(owner, schema, value);
  const numbers = (of: unknown): string => `${schema.kind === "interval" ? Object.values(of as object).sort() : of}`;
  if (numbers(fitted) === numbers(value)) return;
  const { integer, min = -Infinity, max = Infinity } = schema;
  throw new RangeError(`${owner} takes ${integer ? "whole " : ""}numbers from ${min} to ${max}, not ${shown(value)}.`);
}

function formOf(kind: DevtoolsControlKind): string {
  if (kind.startsWith("vec")) return `a list of ${kind[3]} finite numbers`;
  if (kind === "interval") return "{ min, max }, with min at most max";
  if (kind === "color") return 'a colour such as "#ff8800"';
  return kind === "toggle" ? "true or false" : kind === "text" ? "a string" : "a finite number";
}

function shown(value: unknown): string {
  return typeof value === "object" || typeof value === "string" ? JSON.stringify(value) : String(value);
}
