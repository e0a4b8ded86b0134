// The lines of a recording, as docs/replay.md describes them.

import { exactJson } from "../codec/exactJson.js";
import { isPlainObject } from "../codec/plainValue.js";
import type { GameContextOptions } from "../game/contextOptions.js";
import type { SimSnapshot } from "../game/simSnapshot.js";
import { checkInputFrame, type InputFrame, isSight } from "../input/inputFrame.js";
import type { RewinderState } from "../sim/rewinder.js";
import type { DirectWrites } from "./directWrites.js";
import type { Call } from "./recordableSimulation.js";
import type { DigestMoves } from "./tableDigests.js";

/** The kind of a recording's first line. */
export const MAGIC = "jgengine-recording";
/** The version of the format. */
export const FORMAT = 1;

/** What a recording, or one part of it, is of. */
export interface Header {
  readonly format: number;
  readonly game: string;
  readonly version: number;
  /** The digest of the game's scene document, if it has one. */
  readonly scene?: string;
  readonly part: number;
}

/** All that a world goes on from. */
export interface Start {
  readonly seed: string | number;
  readonly host: NonNullable<GameContextOptions["player"]> | null;
  readonly snapshot: SimSnapshot;
  readonly queued: readonly (readonly [userId: string, frames: readonly InputFrame[]])[];
  readonly past: RewinderState;
  /** How many callback timers were waiting. */
  readonly callbacks: number;
  readonly hash: string;
}

/** One line of a recording. */
export type Line =
  | Exclude<Call, readonly ["step", number]>
  | readonly [kind: typeof MAGIC, header: Header]
  | readonly [kind: "start", start: Start]
  | readonly [kind: "step", seconds: number, tick: number, moves: DigestMoves]
  | readonly [kind: "writes", writes: DirectWrites]
  | readonly [kind: "hash", hash: string]
  | readonly [kind: "end", hash: string, moves: DigestMoves];

type Check = (value: unknown) => boolean;
const isString: Check = (value) => typeof value === "string";
const isBoolean: Check = (value) => typeof value === "boolean";
const isAmount: Check = (value) => Number.isFinite(value) && (value as number) >= 0;
const isRequest: Check = (value) => isPlainObject(value) && (value.seen === undefined || isSight(value.seen));

/** It asks little, so that a newer format is still told by its number. */
const isHeader: Check = (value) =>
  isPlainObject(value) && [value.format, value.version, value.part].every((field) => typeof field !== "object");
const isStart: Check = (value) =>
  isPlainObject(value) &&
  (isString(value.seed) || Number.isFinite(value.seed)) &&
  (value.host === null || (isPlainObject(value.host) && isString(value.host.userId)));

const FIELDS = new Map<unknown, readonly Check[]>([
  [MAGIC, [isHeader]],
  ["start", [isStart]],
  ["join", [isString, isBoolean]],
  ["leave", [isString]],
  ["release", [isString]],
  ["input", [isString, isPlainObject, isBoolean]],
  ["command", [isString, isString, isRequest]],
  ["hydrate", [isPlainObject]],
  ["rewind", [isPlainObject]],
  ["step", [isAmount, isAmount, isPlainObject]],
  ["writes", [isPlainObject]],
  ["hash", [isString]],
  ["end", [isString, isPlainObject]],
]);

/** Whether values are of the kinds that their line takes. */
export function isLine(value: unknown): value is Line {
  if (!Array.isArray(value)) return false;
  const fields = FIELDS.get(value[0]);
  return fields?.length === value.length - 1 && fields.every((check, i) => check(value[i + 1]));
}

/** A line as ASCII, with its line feed. Its values must be plain data. */
export function formatLine(line: Line): string {
  const escaped = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${exactJson(line).replace(/[\u007f-\uffff]/g, escaped)}\n`;
}

/** Reads a line, or throws. */
export function parseLine(text: string): Line {
  const line: unknown = JSON.parse(text);
  if (!isLine(line)) throw new Error("It is JSON, but not a line of a recording.");
  return line[0] === "input" ? ["input", line[1], checkInputFrame(line[2]), line[3]] : line;
}

/** Text in pieces that may be cut anywhere. */
export type TextSource = string | Iterable<string> | AsyncIterable<string>;

/** Gives lines without spacing or a byte order mark, a batch for each piece. `isTorn` marks one with no line feed. */
export async function* readLines(source: TextSource): AsyncGenerator<{ texts: string[]; isTorn: boolean }> {
  let rest = "";
  for await (const piece of typeof source === "string" ? [source] : source) {
    if (typeof piece !== "string") {
      throw new TypeError('A recording must be given as text, not bytes. Use createReadStream(path, "utf8").');
    }
    const texts = piece.split("\n");
    texts[0] = rest + texts[0];
    rest = texts.pop() as string;
    yield { texts: texts.map((text) => text.trim()), isTorn: false };
  }
  yield { texts: [rest.trim()], isTorn: true };
}
