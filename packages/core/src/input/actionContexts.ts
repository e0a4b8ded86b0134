import { checkFlag, checkList, checkOptions, checkString } from "../base/checkOptions.js";
import { freezeValue } from "../codec/plainValue.js";
import { type ActionCodes, type ActionCodesMap, checkBindings } from "./bindings.js";
import { codesOf, modesOf } from "./resolveBindings.js";

/** A layer of bindings over the game's, such as a menu or a vehicle. */
export interface ActionContext {
  readonly id: string;
  /** Actions of its own. */
  readonly codes?: ActionCodesMap;
  /** The game's actions that work in it, as the player has bound them. */
  readonly actions?: readonly string[];
  /** Whether the codes that it does not use reach what is below it. Defaults to false. */
  readonly passthrough?: boolean;
  /** Whether it frees the mouse, and stops looking around and clicks on the scene. Defaults to false. */
  readonly menu?: boolean;
}

/** A stack's contents as plain data, from the bottom up. */
export interface ActionContextState {
  readonly contexts: readonly ActionContext[];
}

/** The contexts that lie over a game's bindings. */
export interface ActionContextStack {
  /** Puts a context on top, in place of any that has its id. */
  push(context: ActionContext): void;
  /** Takes out the context of an id, wherever it lies, or else the top one. Gives whether there was one. */
  pop(id?: string): boolean;
  /** The bindings in force over the game's. A code, and an action, belongs to the highest context that has it. */
  active(game?: ActionCodesMap): ActionCodesMap;
  /** The same object until something changes. */
  snapshot(): ActionContextState;
  /** A malformed state throws, and then nothing changes. */
  restore(state: ActionContextState): void;
  /** Calls `listener` after each change, and gives the function that stops that. */
  subscribe(listener: () => void): () => void;
}

/**
 * Makes an empty stack, under which the game's bindings are in force.
 * @capability Layer the keys of gameplay, menus and overlays
 */
export function createActionContextStack(): ActionContextStack {
  let state: ActionContextState = { contexts: [] };
  const listeners = new Set<() => void>();

  function change(contexts: readonly ActionContext[]): void {
    state = Object.freeze({ contexts: Object.freeze(contexts) });
    for (const listener of [...listeners]) listener();
  }

  return {
    push: (context) => change(onTop(state.contexts, context)),
    pop(id = state.contexts.at(-1)?.id) {
      const rest = state.contexts.filter((context) => context.id !== id);
      if (rest.length === state.contexts.length) return false;
      change(rest);
      return true;
    },
    active(game = {}) {
      const active = new Map<string, ActionCodes>();
      const layers: ActionContext[] = [{ id: "", codes: game }, ...state.contexts];
      for (const { codes, actions = [], passthrough } of layers.reverse()) {
        const taken = [...active.values()].flatMap(codesOf);
        const kept = Object.entries(game).filter(([action]) => actions.includes(action));
        for (const [action, binding] of [...Object.entries(codes ?? {}), ...kept]) {
          if (!active.has(action)) active.set(action, without(binding, taken));
        }
        if (!passthrough) break;
      }
      return Object.fromEntries(active);
    },
    snapshot: () => state,
    restore: (saved) => change(checkList("The contexts to restore", saved?.contexts).reduce(onTop, [])),
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

function onTop(contexts: readonly ActionContext[], context: ActionContext): ActionContext[] {
  checkOptions("An action context", context, ["id", "codes", "actions", "passthrough", "menu"]);
  const { id, codes = {}, actions = [] } = context;
  const path = `context ${JSON.stringify(checkString("An action context's id", id))}`;
  checkBindings(`${path}: codes`, codes);
  for (const action of checkList(`${path}: actions`, actions)) checkString(`${path}: each of actions`, action);
  const passthrough = checkFlag(`${path}: passthrough`, context.passthrough);
  const menu = checkFlag(`${path}: menu`, context.menu);
  const copy = freezeValue({ id, codes, actions, passthrough, menu }, path) as ActionContext;
  return [...contexts.filter((other) => other.id !== id), copy];
}

function without(binding: ActionCodes, taken: readonly string[]): ActionCodes {
  const isFree = (code: string): boolean => !taken.includes(code);
  if (Array.isArray(binding)) return binding.filter(isFree);
  const modes = modesOf(binding);
  return { ...modes, hold: modes.hold.filter(isFree), toggle: modes.toggle.filter(isFree) };
}
