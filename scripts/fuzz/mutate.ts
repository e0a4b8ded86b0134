// Ways to damage a valid input. Most make one or two small changes, so that a parser gets far before it meets one.
import type { Dice } from "../simulate/dice.js";

/** Enough repeats to show a parser whose time is quadratic, or whose stack grows with its input. */
const MANY = [3, 70, 1100, 150_000];
const MAX_ADDED = 600_000;

const EDGE_BYTES = [0, 1, 2, 0x7f, 0x80, 0xfe, 0xff, 240, 241, 243, 244, 245, 246, 247, 248];
const EDGE_RUNS = [
  [0xff, 0xff, 0xff, 0xff, 0x0f],
  [0xff, 0xff, 0xff, 0x7f],
  [0, 0, 0, 0],
  ...[NaN, Infinity, 1e300, -1, 2 ** 53].map((number) => [245, ...new Uint8Array(Float64Array.of(number).buffer)]),
];
const EDGE_NUMBERS = [0, -1, 1, 0.5, 255, 65_536, 1e7, 2 ** 31, 2 ** 53, 1e300, -1e300, 5e-324].map(String);
const EDGE_JSON = [
  ...EDGE_NUMBERS,
  ...["1e400", "-0", "null", "null", "true", "false", "[]", "{}", "[null]", "[[]]", "[{}]"],
  ...['""', '"__proto__"', '"constructor"', '"\\u0000\\ud800"', '{"toString":1}', '{"__proto__":{"a":1}}'],
  ...['{"length":1e9}', `"${"9".repeat(40_000)}x"`, `"${"*a".repeat(30)}b"`],
  ...[70, 20_000].map((depth) => "[".repeat(depth) + "]".repeat(depth)),
];
const EDGE_TEXT = [...EDGE_NUMBERS, ..."{}[]()<>\"'`,:;=/*\\-. \n\r\0\ufeff\ud800", "${", "null"];

const changesOf = (dice: Dice): number => (dice.chance(0.7) ? 1 : dice.between(2, 4));
const repeatsOf = (dice: Dice, size: number): number =>
  Math.min(dice.pick(dice.chance(0.2) ? MANY : MANY.slice(0, 2)), Math.ceil(MAX_ADDED / Math.max(size, 1)));

/** Overwrites, inserts, removes, repeats or cuts off bytes. */
export function mutateBytes(dice: Dice, valid: Uint8Array): Buffer {
  let bytes = Buffer.from(valid);
  for (let left = changesOf(dice); left > 0; left--) {
    const at = dice.between(0, Math.max(bytes.length - 1, 0));
    const span = bytes.subarray(at, at + dice.between(1, 12));
    const put = (piece: readonly number[] | Uint8Array, removed: number): void => {
      bytes = Buffer.concat([bytes.subarray(0, at), Buffer.from(piece), bytes.subarray(at + removed)]);
    };
    dice.pick([
      () => put([bytes[at] ^ (1 << dice.between(0, 7))], 1),
      () => put([dice.between(0, 255)], 1),
      () => put([dice.pick(EDGE_BYTES)], 1),
      () => put([dice.pick(EDGE_BYTES)], dice.between(0, 2)),
      () => put(dice.pick(EDGE_RUNS), dice.pick([1, 4, 9])),
      () => put([], dice.chance(0.7) ? span.length : bytes.length),
      () => put(Buffer.concat(Array(repeatsOf(dice, span.length)).fill(span)), 0),
    ])();
  }
  return bytes;
}

/** Replaces, removes or repeats words and marks. */
export function mutateText(dice: Dice, valid: string): string {
  const tokens: string[] = valid.match(/[\w.]+|./gs) ?? [];
  for (let left = changesOf(dice); left > 0; left--) {
    const at = dice.between(0, tokens.length);
    const span = tokens.slice(at, at + dice.between(1, 6)).join("");
    dice.pick([
      () => tokens.splice(at, dice.between(0, 1), dice.pick(EDGE_TEXT)),
      () => tokens.splice(at, dice.between(0, 1), dice.pick(tokens) ?? ""),
      () => tokens.splice(at, dice.chance(0.8) ? dice.between(1, 6) : tokens.length),
      () => tokens.splice(at, 0, span.repeat(repeatsOf(dice, span.length))),
      () => tokens.splice(at, 0, dice.pick(EDGE_TEXT).repeat(repeatsOf(dice, 4))),
    ])();
  }
  return tokens.join("");
}

/** JSON text that is put in as it is, since `JSON.stringify` could not write it. */
class Raw {
  constructor(readonly text: string) {}
}

type Holder = Record<string, unknown>;

/** Replaces, removes, renames or repeats parts of a value, and gives well-formed JSON. */
export function mutateJson(dice: Dice, valid: unknown): string {
  const root: Holder = { value: JSON.parse(JSON.stringify(valid)) };
  for (let left = changesOf(dice); left > 0; left--) {
    const places = placesIn(root);
    const [holder, key] = dice.pick(places);
    const [otherHolder, otherKey] = dice.pick(places);
    const old = holder[key];
    const put = (text: string): unknown => Object.assign(holder, { [key]: new Raw(text) });
    const repeated = (text: string): string[] => Array(repeatsOf(dice, text.length)).fill(text);
    dice.pick([
      () => put(dice.pick(EDGE_JSON)),
      () => put(dice.pick(EDGE_JSON)),
      () => put(typeof old === "number" ? dice.pick([...EDGE_NUMBERS, `${old + 1}`, `${-old}`]) : "null"),
      () => put(textOf(otherHolder[otherKey])),
      () => (Array.isArray(holder) ? holder.splice(Number(key), 1) : holder === root || delete holder[key]),
      () => Object.assign(holder, { [Array.isArray(holder) ? holder.length : otherKey]: new Raw(textOf(old)) }),
      () => put(`[${repeated(textOf(Array.isArray(old) ? (dice.pick(old) ?? null) : old))}]`),
    ])();
  }
  return textOf(root.value);
}

/** Like `mutateJson`, for a parser that takes values. */
export function mutateValue(dice: Dice, valid: unknown): unknown {
  return JSON.parse(mutateJson(dice, valid));
}

/** Damages JSON text: mostly its values, and at times its syntax. */
export function mutateJsonText(dice: Dice, valid: string): string {
  return dice.chance(0.8) ? mutateJson(dice, JSON.parse(valid)) : mutateText(dice, valid);
}

function placesIn(holder: Holder, places: [Holder, string][] = []): [Holder, string][] {
  for (const [key, value] of Object.entries(holder)) {
    if (!(value instanceof Raw) || places.length === 0) places.push([holder, key]);
    if (typeof value === "object" && value !== null && !(value instanceof Raw)) placesIn(value as Holder, places);
  }
  return places;
}

function textOf(value: unknown): string {
  if (value instanceof Raw) return value.text;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(textOf)}]`;
  return `{${Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}:${textOf(item)}`)}}`;
}
