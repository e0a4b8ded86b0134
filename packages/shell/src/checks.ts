import { checkNumber } from "@jgengine/core/internal";

/** A colour in sRGB, as `#rgb` or `#rrggbb`. */
export type HexColor = string;

export function checkColor(name: string, value: unknown): HexColor {
  if (typeof value === "string" && /^#([\da-f]{3}){1,2}$/i.test(value)) return value;
  throw new TypeError(`${name} must be a colour such as "#88cc44", not ${JSON.stringify(value)}.`);
}

export function checkVec3(name: string, value: unknown, min?: number): void {
  if (!Array.isArray(value) || value.length !== 3) throw new TypeError(`${name} must be three numbers, [x, y, z].`);
  for (const [axis, number] of value.entries()) checkNumber(`${name}[${axis}]`, number, min);
}

/** Throws unless an optional value is absent or of the type. */
export function checkOptional(name: string, value: unknown, type: "boolean" | "function"): void {
  if (value !== undefined && typeof value !== type) throw new TypeError(`${name} must be a ${type}, not ${value}.`);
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
