import {
  checkChoice,
  checkColor,
  checkFlag,
  checkList,
  checkNumber,
  checkOptions,
  checkString,
  checkWhole,
  messageOf,
} from "@jgengine/core/internal";

/** Gives every problem of a value, each with its path. */
export type Shape = (path: string, value: unknown) => string[];

/** What a check throws, as a list. */
export function problemsOf(check: () => unknown): string[] {
  try {
    check();
    return [];
  } catch (error) {
    return [messageOf(error)];
  }
}

const checked =
  (check: (path: string, value: never) => unknown): Shape =>
  (path, value) =>
    problemsOf(() => check(path, value as never));

const must =
  (what: string, holds: (value: unknown) => boolean): Shape =>
  (path, value) =>
    holds(value) ? [] : [`${path} must be ${what}, not ${typeof value === "string" ? `"${value}"` : String(value)}.`];

export const anything: Shape = () => [];
export const text = checked(checkString);
export const flag = checked(checkFlag);
export const finite = checked(checkNumber);
export const atLeast = (min: number): Shape => checked((path, value) => checkNumber(path, value, min));
export const whole = (min: number, max?: number): Shape => checked((path, value) => checkWhole(path, value, min, max));
export const oneOf = (choices: readonly unknown[]): Shape =>
  checked((path, value) => checkChoice(path, value, choices));
export const positive = must("a positive number", (value) => Number.isFinite(value) && (value as number) > 0);
export const callback = must("a function", (value) => typeof value === "function");
export const color = checked(checkColor);
export const anObject = must("an object", (value) => typeof value === "object" && !!value && !Array.isArray(value));

export function optional(shape: Shape): Shape {
  return (path, value) => (value === undefined ? [] : shape(path, value));
}

/** Asks `next` only of a value that passes `first`. */
function then<T>(first: Shape, next: (path: string, value: T) => string[]): Shape {
  return (path, value) => {
    const problems = first(path, value);
    return problems.length > 0 ? problems : next(path, value as T);
  };
}

export function listOf(item: Shape, least = 0): Shape {
  const aList = checked((path, value) => checkList(path, value, least));
  return then<unknown[]>(aList, (path, list) => list.flatMap((value, i) => item(`${path}[${i}]`, value)));
}

export function recordOf(item: Shape): Shape {
  return then<object>(anObject, (path, all) =>
    Object.entries(all).flatMap(([key, one]) => item(`${path}.${key}`, one)),
  );
}

/** An object with these fields and no others. */
export function fields(shapes: Readonly<Record<string, Shape>>): Shape {
  return then<Record<string, unknown>>(anObject, (path, value) => [
    ...problemsOf(() => checkOptions(path, value, Object.keys(shapes))),
    ...Object.entries(shapes).flatMap(([key, shape]) => shape(`${path}.${key}`, value[key])),
  ]);
}

/** An object whose fields depend on its `kind`. */
export function kinds(byKind: Record<string, Record<string, Shape>>, common: Record<string, Shape> = {}): Shape {
  return then<{ kind: string }>(anObject, (path, value) =>
    Object.hasOwn(byKind, value.kind)
      ? fields({ kind: anything, ...common, ...byKind[value.kind] })(path, value)
      : oneOf(Object.keys(byKind))(`${path}.kind`, value.kind),
  );
}

/** Throws a cartridge's problems as one list, if it has any. */
export function throwProblems(problems: readonly string[]): void {
  if (problems.length > 0) throw new TypeError(`The cartridge has problems:\n- ${problems.join("\n- ")}`);
}
