import { checkColor, checkNumber, checkWhole, nearestName } from "../../base/checkOptions.js";
import { messageOf } from "../../base/errors.js";
import { describeValue, getOwn, isPlainObject, setOwn } from "../../codec/plainValue.js";
import { MAX_COORDINATE } from "../../state/checkPosition.js";
import { SceneFault, within } from "./sceneFault.js";

/** Checks a value and gives its frozen, canonical form, or throws a `SceneFault`. Undefined means to leave it out. */
export type Shape<T = unknown> = (value: unknown) => T;

const MAX_DATA_DEPTH = 32;

function wrong(wanted: string, value: unknown): never {
  throw new SceneFault(`must be ${wanted}, not ${describeValue(value)}.`);
}

/** Runs one of the engine's own checks, whose message follows `lead`. */
export function checked<T>(check: () => T, lead = ""): T {
  try {
    return check();
  } catch (error) {
    throw new SceneFault(`${lead}${messageOf(error).slice(0, 400)}`.trim());
  }
}

export function number(min = -Infinity, max = Infinity): Shape<number> {
  return (value) =>
    typeof value === "number" ? checked(() => checkNumber("", value, min, max)) + 0 : wrong("a number", value);
}

export function whole(min: number, max = Infinity): Shape<number> {
  return (value) =>
    typeof value === "number" ? checked(() => checkWhole("", value, min, max)) + 0 : wrong("a number", value);
}

export function text(least: number, most: number): Shape<string> {
  const wanted = `text of ${least} to ${most} characters`;
  return (value) =>
    typeof value === "string" && value.length >= least && value.length <= most ? value : wrong(wanted, value);
}

export function choice<T extends string | boolean>(...choices: readonly T[]): Shape<T> {
  const wanted = `one of ${choices.map(describeValue).join(", ")}`;
  return (value) => choices.find((one) => one === value) ?? wrong(wanted, value);
}

/** Leaves out a value that is the default, so that a document has one spelling. */
export function unless<T>(usual: T, shape: Shape<T>): Shape<T | undefined> {
  return (value) => (value === usual ? undefined : shape(value));
}

export function nullable<T>(shape: Shape<T>): Shape<T | null> {
  return (value) => (value === null ? null : shape(value));
}

export function list<T>(shape: Shape<T>, least = 0, most = Infinity): Shape<readonly T[]> {
  const count = least === most ? ` of ${least}` : most < Infinity ? ` of ${least} to ${most}` : "";
  return (value) => {
    if (!Array.isArray(value) || value.length < least || value.length > most) wrong(`an array${count}`, value);
    return Object.freeze(Array.from(value, (item, index) => within(index, () => shape(item))));
  };
}

/** Any object, as it is. */
export const anyObject: Shape<Record<string, unknown>> = (value) =>
  isPlainObject(value) ? value : wrong("an object", value);

/** An object with any keys, which are sorted. */
export function table<T>(shape: Shape<T>): Shape<Readonly<Record<string, T>>> {
  return (value) => {
    const given = anyObject(value);
    const copy: Record<string, T> = {};
    for (const key of Object.keys(given).sort()) {
      if (given[key] !== undefined)
        setOwn(
          copy,
          key,
          within(key, () => shape(given[key])),
        );
    }
    return Object.freeze(copy);
  };
}

/** An object with these fields, in this order. `rule` checks how they fit together. */
export function record<T>(
  fields: { readonly [K in keyof T]-?: Shape },
  required: readonly (keyof T & string)[] = [],
  rule?: (value: T) => void,
): Shape<T> {
  const shapes: Readonly<Record<string, Shape>> = fields;
  const names = Object.keys(shapes);
  // What this has made is frozen, so an edit pays only for its new parts, and the others keep their identity.
  const made = new WeakSet<object>();
  return (value) => {
    const given = anyObject(value);
    if (made.has(given)) return given as T;
    checkKeys(given, names);
    const copy: Record<string, unknown> = {};
    for (const name of names) {
      if (given[name] === undefined) continue;
      const field = within(name, () => shapes[name](given[name]));
      if (field !== undefined) copy[name] = field;
    }
    const missing = required.find((name) => given[name] === undefined);
    if (missing) throw new SceneFault(`needs "${missing}".`);
    rule?.(copy as T);
    made.add(Object.freeze(copy));
    return copy as T;
  };
}

/** Throws for a key that is not among `names`, with the nearest that is. */
function checkKeys(given: object, names: readonly string[]): void {
  const key = Object.keys(given).find((name) => !names.includes(name));
  if (key === undefined) return;
  const advice = `The nearest is "${nearestName(key.slice(0, 40), names)}"; it takes ${names.join(", ")}.`;
  throw Object.assign(new SceneFault(`has no field ${describeValue(key)}. ${advice}`, "unknown-field"), { key });
}

/** Throws for the first of `names` that an object has, as it would have no effect there. */
export function forbid(value: object, names: readonly string[], why: string): void {
  const name = names.find((one) => getOwn(value as Record<string, unknown>, one) !== undefined);
  if (name) throw new SceneFault(why, "bad-value", [name]);
}

function plainData(depth: number): Shape {
  return (value) => {
    if (value === null || typeof value === "string" || typeof value === "boolean") return value;
    if (typeof value === "number") return number()(value);
    if (!Array.isArray(value) && !isPlainObject(value)) wrong("plain data", value);
    if (depth >= MAX_DATA_DEPTH) throw new SceneFault(`nests more than ${MAX_DATA_DEPTH} deep.`, "too-large");
    return (Array.isArray(value) ? list : table)(plainData(depth + 1))(value);
  };
}

/** Leaves out an object or array that holds nothing. */
export function unlessEmpty<T extends object>(shape: Shape<T>): Shape<T | undefined> {
  return (value) => {
    const made = shape(value);
    return Object.keys(made).length > 0 ? made : undefined;
  };
}

export const data = table(plainData(1));
export const name = text(1, 200);
export const url = text(1, 4000);
export const flag = choice(true, false);
export const coordinate = number(-MAX_COORDINATE, MAX_COORDINATE);
export const vector = list(coordinate, 3, 3);
export const color: Shape<string> = (value) => {
  const given = typeof value === "string" ? value : wrong('a colour such as "#c9b8a3"', value);
  return checked(() => checkColor("", given));
};
export const direction: Shape = (value) => {
  const way = vector(value);
  if (!way.some(Boolean)) throw new SceneFault("must not be zero.");
  return way;
};
