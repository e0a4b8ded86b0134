/** How one value of a record is shown and typed in. */
export interface FieldSpec {
  /** The value's name in its record. Dots lead into records within it. */
  readonly key: string;
  readonly label: string;
  readonly type: "text" | "number" | "numbers" | "color" | "choice" | "flag" | "json";
  /** What holds while the value is left out. */
  readonly usual?: unknown;
  /** Whether it must have a value. Otherwise, emptying the field leaves it out. */
  readonly isRequired?: boolean;
  /** Radians that are shown and typed as degrees. */
  readonly isAngle?: boolean;
  /** What an arrow key adds. Defaults to 1. */
  readonly step?: number;
  /** The least and the most of a slider beside a number. */
  readonly slider?: readonly [least: number, most: number];
  /** The names of the members of `numbers`. */
  readonly parts?: readonly string[];
  /** The keys of those members, if they are a record and not a list. */
  readonly keys?: readonly string[];
  /** The values of a `choice`, or suggestions for `text`. */
  readonly options?: readonly string[];
  readonly hint?: string;
}

/** Gives a value's replacement. With several records, it is called for each. */
export type Update = (old: unknown) => unknown;

/** The value under a dotted key. */
export function readKey(record: unknown, key: string): unknown {
  const member = (value: unknown, name: string): unknown =>
    typeof value === "object" && value !== null && Object.hasOwn(value, name) ? Reflect.get(value, name) : undefined;
  return key.split(".").reduce(member, record);
}

/** A copy of a record with another value under a dotted key. Undefined leaves it out, and any record that this empties. */
export function withKey(record: unknown, key: string, value: unknown): Record<string, unknown> {
  const [name, ...rest] = key.split(".");
  const inner = rest.length > 0 ? withKey(readKey(record, name), rest.join("."), value) : undefined;
  const next = inner ? (Object.keys(inner).length > 0 ? inner : undefined) : value;
  const copy: Record<string, unknown> = { ...(typeof record === "object" ? record : {}), [name]: next };
  if (next === undefined) delete copy[name];
  return copy;
}

/** A copy of `numbers` with one member changed. If there were none, the others get the same value. */
export function withMember({ parts, keys }: FieldSpec, whole: unknown, at: number, update: Update): unknown {
  const names = keys ?? Array.from({ length: parts?.length ?? 3 }, (_, index) => String(index));
  const changed = update(readKey(whole, names[at]));
  const members = names.map((name, index) => (index === at ? changed : (readKey(whole, name) ?? changed)));
  return keys ? Object.fromEntries(keys.map((key, index) => [key, members[index]])) : members;
}

/** The fields in which two records differ, as a command's patch. */
export function patchBetween(before: object | undefined, after: object): Record<string, unknown> {
  const keys = Object.keys({ ...before, ...after }).filter((key) => readKey(before, key) !== readKey(after, key));
  return Object.fromEntries(keys.map((key) => [key, readKey(after, key) ?? null]));
}

/** Reads a typed number, whose decimal mark may be a comma. Anything else throws. */
export function parseNumber(text: string): number {
  const plain = text.trim().replace("−", "-");
  // "1,000" is a thousand to some and one to others.
  const isClear = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i.test(plain) && !/^[+-]?[1-9]\d*,\d{3}$/.test(plain);
  const value = Number(plain.replace(",", "."));
  if (isClear && Number.isFinite(value)) return value;
  throw new Error(plain === "" ? "Give a number." : `"${text.trim()}" is not a number, such as 1.5 or 1000.`);
}

/** A number without the noise of its last digits. */
export function showNumber(value: number): string {
  return String(Number(value.toFixed(4)));
}
