import { type Outcome, refuse } from "../base/result.js";
import type { Writable } from "../base/writable.js";
import { isPlainObject, valuesEqual } from "../codec/plainValue.js";
import { clamp } from "../math/scalar.js";
import type { Vec3 } from "../math/vec3.js";

/** Where the pointer is over the play area, from -1 to 1 on each axis, with +y down. */
export interface PointerState {
  readonly x: number;
  readonly y: number;
  /** What is under it, if the game's `controls.pointer.send` is `"hit"`. This is the client's claim, so check it as any input. */
  readonly point?: Vec3;
  readonly entity?: string;
  readonly object?: string;
}

/** Where a player looks, in radians. Walking forward follows `yaw`. */
export interface LookDirection {
  readonly yaw: number;
  readonly pitch: number;
}

/** What a client was drawing. `connectWorld` fills it in. */
export interface Sight {
  /** The moment at which it drew other entities, a little behind its host, as a tick with a fraction. */
  readonly tick: number;
  /** Where it drew its own body, a little ahead of its host. */
  readonly from?: Vec3;
}

/** Whether a value from anywhere is a sight. */
export function isSight(value: unknown): value is Sight {
  if (!isPlainObject(value)) return false;
  const { tick, from = [0, 0, 0], ...rest } = value;
  return Number.isFinite(tick) && isPoint(from) && Object.keys(rest).length === 0;
}

/** All that a player is doing with their controls. It stays in force until the next frame. */
export interface InputFrame {
  /** The first tick that it applies to. Without one, or with one that has passed, that is the next. */
  readonly tick?: number;
  /** The actions that are down. */
  readonly held: readonly string[];
  /**
   * Analog values by name, from -1 to 1. `moveX` (to the right) and `moveZ` (forward) walk the avatar, and win over held
   * actions. An action that is only partly down has its value here under its own name.
   */
  readonly axes?: Readonly<Record<string, number>>;
  readonly look?: LookDirection | null;
  readonly pointer?: PointerState | null;
  /** For the commands that its presses run. */
  readonly seen?: Sight;
}

/** The input of a player who touches nothing. */
export const NEUTRAL_INPUT: InputFrame = Object.freeze({ held: Object.freeze([]), pointer: null });

/** The longest id that a frame's `pointer` can carry. */
export const MAX_POINTED_ID_LENGTH = 256;

const SHARED_LISTS = 61;
const sharedLists: (readonly string[])[] = [];
const MAX_NAMES = 32;
const MAX_NAME_LENGTH = 64;
const FIELDS = ["tick", "held", "axes", "look", "pointer", "seen"];

/** Checks a frame from anywhere, and gives a frozen copy with its analog values clamped. */
export function readInputFrame(value: unknown): Outcome<{ frame: InputFrame }> {
  const invalid = (detail: string): Outcome<never> => refuse("invalid-input", detail);
  if (!isPlainObject(value)) return invalid("an input frame must be an object");
  const { tick, held = [], axes, look, pointer, seen } = value;
  const unknown = Object.keys(value).find((key) => !FIELDS.includes(key));
  if (unknown !== undefined) return invalid(`${unknown.slice(0, 40)}: an input frame has only ${FIELDS.join(", ")}`);
  if (tick !== undefined && !Number.isSafeInteger(tick)) return invalid("tick: expected a whole number");
  if (!areNames(held)) return invalid(`held: expected at most ${MAX_NAMES} action names`);
  if (
    axes !== undefined &&
    !(isPlainObject(axes) && areNames(Object.keys(axes)) && hasNumbers(axes, Object.keys(axes)))
  ) {
    return invalid(`axes: expected at most ${MAX_NAMES} finite numbers by name`);
  }
  if (look != null && !hasNumbers(look, ["yaw", "pitch"])) return invalid("look: expected finite yaw and pitch");
  if (pointer != null && !isPointer(pointer)) {
    return invalid("pointer: expected finite x and y, and perhaps a point and ids");
  }
  if (seen !== undefined && !isSight(seen)) return invalid("seen: expected a finite tick, and perhaps a point");

  const frame: Writable<InputFrame> = {
    held: shareHeld(held),
    pointer: pointer
      ? Object.freeze({
          x: unit(pointer.x),
          y: unit(pointer.y),
          ...(pointer.point && { point: Object.freeze([...pointer.point] as const) }),
          ...(pointer.entity !== undefined && { entity: pointer.entity }),
          ...(pointer.object !== undefined && { object: pointer.object }),
        })
      : null,
  };
  if (tick !== undefined) frame.tick = tick as number;
  if (seen)
    frame.seen = Object.freeze({ tick: seen.tick, ...(seen.from && { from: Object.freeze([...seen.from] as const) }) });
  if (look) frame.look = Object.freeze({ yaw: look.yaw, pitch: look.pitch });
  if (axes) frame.axes = Object.freeze(Object.fromEntries(Object.entries(axes).map(([k, v]) => [k, unit(v)])));
  return { ok: true, frame: Object.freeze(frame) };
}

/** Like `readInputFrame`, for a frame from the program itself: a bad one throws. */
export function checkInputFrame(value: unknown): InputFrame {
  const read = readInputFrame(value);
  if (!read.ok) throw new TypeError(`Bad input frame: ${read.detail}.`);
  return read.frame;
}

/** A frame without `tick` and `seen`, which only say when it applies. */
export function untimed(timed: InputFrame): InputFrame {
  if (!("tick" in timed || "seen" in timed)) return Object.freeze(timed);
  const { held, pointer, look, axes } = timed;
  const frame: Writable<InputFrame> = { held, pointer: pointer ?? null };
  if (look) frame.look = look;
  if (axes) frame.axes = axes;
  return Object.freeze(frame);
}

/** Players hold the same few sets of actions. Sharing their lists lets a host see at a glance that nothing was pressed. */
function shareHeld(held: readonly string[]): readonly string[] {
  const at = (held.length + (held[0]?.length ?? 0) * 4 + (held.at(-1)?.length ?? 0) * 16) % SHARED_LISTS;
  if (!valuesEqual(sharedLists[at], held)) sharedLists[at] = Object.freeze([...new Set(held)]);
  return sharedLists[at];
}

function unit(number: number): number {
  return clamp(number, -1, 1);
}

function isPoint(value: unknown): boolean {
  return Array.isArray(value) && value.length === 3 && value.every(Number.isFinite);
}

function isPointer(value: unknown): value is PointerState {
  if (!hasNumbers(value, ["x", "y"])) return false;
  const { point = [0, 0, 0], entity = "", object = "" } = value as PointerState;
  return isPoint(point) && [entity, object].every((id) => typeof id === "string" && id.length <= MAX_POINTED_ID_LENGTH);
}

function areNames(value: unknown): value is string[] {
  const isName = (name: unknown): boolean => typeof name === "string" && name.length <= MAX_NAME_LENGTH;
  return Array.isArray(value) && value.length <= MAX_NAMES && value.every(isName);
}

function hasNumbers<K extends string>(value: unknown, keys: readonly K[]): value is Record<K, number> {
  return isPlainObject(value) && keys.every((key) => Number.isFinite(value[key]));
}
