import { getOwn } from "../codec/plainValue.js";
import type { ActionCodes, ActionCodesMap, ActionModes, WalkAction } from "./bindings.js";
import { isPadCode } from "./codes.js";

/** A code that triggers more than one action. */
export interface BindingConflict {
  readonly code: string;
  readonly actions: readonly string[];
}

const PAD_WALK_CODES: Record<WalkAction, string> = {
  moveForward: "PadLeftStickUp",
  moveBack: "PadLeftStickDown",
  moveLeft: "PadLeftStickLeft",
  moveRight: "PadLeftStickRight",
  sprint: "PadLeftStick",
  jump: "PadSouth",
};

/** A binding in its long form, with both lists. */
export function modesOf(binding: ActionCodes): ActionModes & Required<Pick<ActionModes, "hold" | "toggle">> {
  const modes = (Array.isArray(binding) ? { hold: binding } : binding) as ActionModes;
  return { ...modes, hold: modes.hold ?? [], toggle: modes.toggle ?? [] };
}

/** Every code of a binding, whatever its form. */
export function codesOf(binding: ActionCodes): readonly string[] {
  const { hold, toggle } = modesOf(binding);
  return [...new Set([...hold, ...toggle])];
}

/** Adds codes to a binding. They toggle where the binding only toggles, and otherwise hold. */
export function withCodes(binding: ActionCodes, codes: readonly string[]): ActionCodes {
  if (Array.isArray(binding)) return [...binding, ...codes];
  const modes = modesOf(binding);
  const mode = modes.hold.length === 0 && modes.toggle.length > 0 ? "toggle" : "hold";
  return { ...modes, [mode]: [...modes[mode], ...codes] };
}

/**
 * The bindings in force: the player's codes in place of the game's, for the actions that the game has. A code keeps
 * the mode that the game gave it, and an action its `repeatMs`. A walk action for which the game names no part of a
 * gamepad gets the usual one, if no action has it.
 * @capability Let players rebind actions
 */
export function resolveBindings(game: ActionCodesMap, player: ActionCodesMap = {}): ActionCodesMap {
  const used = Object.keys(game).flatMap((action) => codesOf(getOwn(player, action) ?? game[action]));

  function resolve(action: string, binding: ActionCodes): ActionCodes {
    const chosen = getOwn(player, action);
    if (chosen) return rebind(binding, codesOf(chosen));
    const usual = getOwn<string>(PAD_WALK_CODES, action);
    return usual && !used.includes(usual) && !codesOf(binding).some(isPadCode) ? withCodes(binding, [usual]) : binding;
  }

  return Object.fromEntries(Object.entries(game).map(([action, binding]) => [action, resolve(action, binding)]));
}

/**
 * The codes that more than one action has. Such a code triggers them all.
 * @capability Find keys that are bound twice
 */
export function findConflicts(bindings: ActionCodesMap): BindingConflict[] {
  const actionsOf = new Map<string, string[]>();
  for (const [action, binding] of Object.entries(bindings)) {
    for (const code of codesOf(binding)) actionsOf.set(code, [...(actionsOf.get(code) ?? []), action]);
  }
  return [...actionsOf].filter(([, actions]) => actions.length > 1).map(([code, actions]) => ({ code, actions }));
}

/** A new code takes the mode of the one whose place in the list it has. */
function rebind(binding: ActionCodes, codes: readonly string[]): ActionCodes {
  if (Array.isArray(binding)) return codes;
  const modes = modesOf(binding);
  const before = codesOf(binding);
  const toggles = (code: string, at: number): boolean => {
    const model = before.includes(code) ? code : (before[at] ?? before[0]);
    return modes.toggle.includes(model);
  };
  return { ...modes, hold: codes.filter((code, at) => !toggles(code, at)), toggle: codes.filter(toggles) };
}
