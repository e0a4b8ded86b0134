import { checkNumber } from "../base/checkOptions.js";
import { getOwn } from "../codec/plainValue.js";
import { type ActionCodesMap, checkBindings } from "./bindings.js";
import { modesOf, withCodes } from "./resolveBindings.js";

/** What a player's devices add up to. */
export interface ActionState {
  /** In the order of the bindings. */
  readonly held: readonly string[];
  /** How far each action is down, for those that are neither up nor fully down. */
  readonly partial: Readonly<Record<string, number>>;
}

/** The actions that pull an axis towards 1 and towards -1. */
export interface ActionAxis {
  readonly positive?: string;
  readonly negative?: string;
}

/** Turns the codes of any device into actions. */
export interface ActionTracker {
  state(): ActionState;
  /** A key or button went down. */
  press(code: string): void;
  release(code: string): void;
  /** Sets how far some codes are down, from 0 to 1, as one change. It suits a device that is polled. */
  move(values: Readonly<Record<string, number>>): void;
  /** Like `move`, by action, as for a button on the screen. */
  hold(values: Readonly<Record<string, number>>): void;
  /** Lets time pass, which repeats actions. Each repeats at most once in a call. */
  advance(seconds: number): void;
  /** Lets go of everything, toggles too. What is still down counts again only after it has been let go. */
  releaseAll(): void;
  /** Takes other bindings, and lets go of everything. */
  rebind(bindings: ActionCodesMap): void;
}

/** An analog code goes down at the first and up below the second, so that a trembling finger presses once. */
const DOWN_AT = 0.5;
const UP_BELOW = 0.4;

const screenCodeOf = (action: string): string => `Screen:${action}`;

/**
 * Makes a tracker. It tells `onChange` at once of each change, with the actions that went down in it, so that the
 * shortest tap is heard. A repeat is a release and a press.
 * @capability Turn keys into actions in a renderer of my own
 */
export function createActionTracker(
  bindings: ActionCodesMap,
  onChange: (state: ActionState, pressed: readonly string[]) => void,
): ActionTracker {
  let actions = compile(bindings);
  let state: ActionState = { held: [], partial: {} };
  const values = new Map<string, number>();
  const down = new Set<string>();
  /** Codes that have not been let go since `releaseAll`. */
  const stale = new Set<string>();
  const toggled = new Set<string>();
  const heldMs = new Map<string, number>();

  function set(code: string, value: number): void {
    checkNumber(`The value of ${code}`, value, 0, 1);
    if (value === 0) stale.delete(code);
    if (stale.has(code)) return;
    if (value === 0) values.delete(code);
    else values.set(code, value);
    if (value < UP_BELOW) down.delete(code);
    if (value < DOWN_AT || down.has(code)) return;
    down.add(code);
    for (const { action, toggle } of actions) if (toggle.includes(code) && !toggled.delete(action)) toggled.add(action);
  }

  function report(lifted: readonly string[] = []): void {
    const held: string[] = [];
    const partial: [string, number][] = [];
    for (const { action, hold } of actions) {
      const value = toggled.has(action) ? 1 : Math.max(0, ...hold.map((code) => values.get(code) ?? 0));
      const isDown = toggled.has(action) || hold.some((code) => down.has(code));
      if (isDown && !lifted.includes(action)) held.push(action);
      if (!isDown) heldMs.delete(action);
      if (value > 0 && value < 1) partial.push([action, value]);
    }
    const before = state;
    const next = { held, partial: Object.fromEntries(partial) };
    if (JSON.stringify(next) === JSON.stringify(before)) return;
    state = next;
    const pressed = held.filter((action) => !before.held.includes(action));
    onChange(next, pressed);
  }

  function move(changed: Readonly<Record<string, number>>, codeOf = (name: string): string => name): void {
    for (const [name, value] of Object.entries(changed)) set(codeOf(name), value);
    report();
  }

  function releaseAll(): void {
    for (const code of values.keys()) stale.add(code);
    for (const kept of [values, down, toggled]) kept.clear();
    report();
  }

  return {
    state: () => state,
    press(code) {
      // Its release may have gone to another window.
      set(code, 0);
      move({ [code]: 1 });
    },
    release: (code) => move({ [code]: 0 }),
    move: (changed) => move(changed),
    hold: (changed) => move(changed, screenCodeOf),
    advance(seconds) {
      const due: string[] = [];
      for (const { action, repeatMs } of actions) {
        if (repeatMs === undefined || !state.held.includes(action)) continue;
        const ms = (heldMs.get(action) ?? 0) + 1000 * seconds;
        heldMs.set(action, ms % repeatMs);
        if (ms >= repeatMs) due.push(action);
      }
      if (due.length === 0) return;
      report(due);
      report();
    },
    releaseAll,
    rebind(next) {
      actions = compile(next);
      releaseAll();
    },
  };
}

/**
 * The `axes` of an input frame: each action that is partly down, and each of the named axes that is off centre.
 * `moveX` and `moveZ` are there only while a stick needs them.
 */
export function frameAxesOf(
  { held, partial }: ActionState,
  named: Readonly<Record<string, ActionAxis>> = {},
): Record<string, number> {
  const depthOf = (action: string | undefined): number =>
    action === undefined ? 0 : (getOwn(partial, action) ?? Number(held.includes(action)));
  const isAnalog = ({ positive, negative }: Required<ActionAxis>): boolean =>
    Object.hasOwn(partial, positive) || Object.hasOwn(partial, negative);
  const axes = [...Object.entries(WALK_AXES).filter(([, axis]) => isAnalog(axis)), ...Object.entries(named)];
  const values = axes.map(([name, axis]) => [name, depthOf(axis.positive) - depthOf(axis.negative)] as const);
  return { ...partial, ...Object.fromEntries(values.filter(([, value]) => value !== 0)) };
}

const WALK_AXES = {
  moveX: { positive: "moveRight", negative: "moveLeft" },
  moveZ: { positive: "moveForward", negative: "moveBack" },
};

function compile(bindings: ActionCodesMap): ({ action: string } & ReturnType<typeof modesOf>)[] {
  checkBindings("bindings", bindings);
  return Object.entries(bindings).map(([action, binding]) => ({
    action,
    ...modesOf(withCodes(binding, [screenCodeOf(action)])),
  }));
}
