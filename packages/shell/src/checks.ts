export { checkColor, checkVec3 } from "@jgengine/core/internal";

/** Throws unless an option is absent or a function. */
export function checkFunction(name: string, value: unknown): void {
  if (value !== undefined && typeof value !== "function")
    throw new TypeError(`${name} must be a function, not ${value}.`);
}

/** Fills in the options that are missing or undefined. */
export function withDefaults<T extends object>(defaults: Required<T>, options: T): Required<T> {
  return { ...defaults, ...Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) };
}

/** The entries of an optional table by name. */
export function entriesOf<T>(name: string, table: Readonly<Record<string, T>> = {}): [string, T][] {
  if (typeof table === "object" && table !== null && !Array.isArray(table)) return Object.entries(table);
  throw new TypeError(`${name} must be an object by name, not ${JSON.stringify(table)}.`);
}
