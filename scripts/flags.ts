import { parseArgs } from "node:util";
import { messageOf } from "@jgengine/core/internal";

/**
 * Reads the command line, on which each of `names` is a flag with a value. If it has any other, or `read` throws, the
 * process ends with the cause and `usage`.
 */
export function readFlags<Name extends string, T>(
  { usage, names, allowPositionals }: { usage: string; names: readonly Name[]; allowPositionals?: boolean },
  read: (flags: Partial<Record<Name, string>>, positionals: string[]) => T,
): T {
  try {
    const options = Object.fromEntries(names.map((name) => [name, { type: "string" } as const]));
    const { values, positionals } = parseArgs({ options, allowPositionals });
    return read(values as Partial<Record<Name, string>>, positionals);
  } catch (error) {
    console.error(`${messageOf(error)}\nUsage: ${usage}`);
    process.exit(2);
  }
}

/** Gives a flag's value as a whole number, and throws with its name otherwise. */
export function wholeFlag(name: string, value: string, min: 0 | 1): number {
  if (/^\d{1,15}$/.test(value) && Number(value) >= min) return Number(value);
  throw new Error(`--${name} must be a whole number${min > 0 ? " from 1" : ""}, not "${value}".`);
}

/** Gives a flag's value if it is a key of `choices`, and throws with its name otherwise. */
export function choiceFlag<T extends object>(name: string, value: string, choices: T): keyof T {
  if (Object.hasOwn(choices, value)) return value as keyof T;
  throw new Error(`--${name} cannot be "${value}".`);
}
