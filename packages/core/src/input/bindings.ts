import { checkNumber, checkOptions } from "../base/checkOptions.js";
import { describeValue, isPlainObject } from "../codec/plainValue.js";

/** The long form of a binding. */
export interface ActionModes<TCode extends string = string> {
  /** The action is held while one of these is down. */
  readonly hold?: readonly TCode[];
  /** A press of one of these turns the action on, and the next turns it off. */
  readonly toggle?: readonly TCode[];
  /** While it is held, it is pressed again at this interval, from 20 to 60,000. */
  readonly repeatMs?: number;
}

/** What triggers an action. A list is short for `{ hold }`. */
export type ActionCodes<TCode extends string = string> = readonly TCode[] | ActionModes<TCode>;

/**
 * The codes of each action: `KeyboardEvent.code` values, which name places on the keyboard whatever its layout, mouse
 * buttons such as `Mouse0`, and a gamepad's parts such as `PadSouth`.
 */
export type ActionCodesMap<TAction extends string = string, TCode extends string = string> = Readonly<
  Record<TAction, ActionCodes<TCode>>
>;

/** The actions that drive a player's avatar. */
export type WalkAction = "moveForward" | "moveBack" | "moveLeft" | "moveRight" | "sprint" | "jump";

/**
 * WASD or the arrow keys to walk, Shift to sprint and Space to jump.
 * @capability Let players walk, sprint and jump
 */
export const DEFAULT_WALK_CODES: Readonly<Record<WalkAction, readonly string[]>> = Object.freeze({
  moveForward: ["KeyW", "ArrowUp"],
  moveBack: ["KeyS", "ArrowDown"],
  moveLeft: ["KeyA", "ArrowLeft"],
  moveRight: ["KeyD", "ArrowRight"],
  sprint: ["ShiftLeft", "ShiftRight"],
  jump: ["Space"],
});

/** Whether an action drives the avatar, rather than run a command. */
export function isWalkAction(action: string): boolean {
  return Object.hasOwn(DEFAULT_WALK_CODES, action);
}

/** Throws for a malformed binding, with its path under `owner`. */
export function checkBindings(owner: string, bindings: ActionCodesMap): void {
  for (const [action, binding] of Object.entries(bindings)) {
    const path = `${owner}.${action}`;
    const modes = (isPlainObject(binding) ? binding : { hold: binding ?? null }) as ActionModes;
    checkOptions(path, modes, ["hold", "toggle", "repeatMs"]);
    const { hold = [], toggle = [], repeatMs = 20 } = modes;
    checkNumber(`${path}.repeatMs`, repeatMs, 20, 60_000);
    for (const codes of [hold, toggle]) {
      if (Array.isArray(codes) && codes.every((code) => typeof code === "string")) continue;
      throw new TypeError(`${path} must be a list of key codes such as ["KeyE"], not ${describeValue(codes)}.`);
    }
  }
}
