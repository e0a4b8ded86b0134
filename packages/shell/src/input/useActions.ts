import { type ActionContext, codeGlyph, codeLabel } from "@jgengine/core/input";
import { codesOf, isPadCode } from "@jgengine/core/internal";
import { useId, useLayoutEffect, useSyncExternalStore } from "react";
import type { DeviceInUse } from "./lastDevice.js";
import { usePlayerControls } from "./useControls.js";
import { useListener } from "./useListener.js";

/** How to tell a player what to press. */
export interface ActionPrompt {
  /** In words, such as "Right click" or "Cross". */
  readonly label: string;
  /** The short mark, such as "RMB" or "✕". */
  readonly glyph: string;
}

const MENU_CODES = { close: ["Escape", "PadEast"] };

/**
 * Calls a handler at each press of one of the game's `input` actions, on any device.
 * @capability Have the interface answer an action
 */
export function useAction(action: string, onPress: () => void): void {
  const controls = usePlayerControls();
  controls.checkAction("useAction", action);
  useListener(controls.actions.presses, (pressed) => pressed === action && onPress());
}

/**
 * Keeps a context on the stack while it is given, and calls `handlers` at the presses of its own actions.
 * @capability Give a vehicle, a mode or an overlay keys of its own
 */
export function useActionContext(
  context: ActionContext | null,
  handlers: Readonly<Record<string, () => void>> = {},
): void {
  const controls = usePlayerControls();
  const { contexts, presses } = controls.actions;
  for (const action of context?.actions ?? []) controls.checkAction("useActionContext", action);
  // By content, so that it may be written in place.
  const text = JSON.stringify(context);
  useLayoutEffect(() => {
    const given: ActionContext | null = JSON.parse(text);
    if (!given) return;
    contexts.push(given);
    return () => void contexts.pop(given.id);
  }, [contexts, text]);
  useListener(presses, (action) => {
    const owners = contexts.snapshot().contexts.filter(({ codes = {} }) => Object.hasOwn(codes, action));
    if (context && owners.at(-1)?.id === context.id && Object.hasOwn(handlers, action)) handlers[action]();
  });
}

/**
 * While a menu is open, the game's actions and the camera rest, and the mouse is free. Escape and a gamepad's east
 * button call `onClose`, of the last menu to open.
 * @capability Stop the game's keys while a menu is open
 */
export function useMenuContext(isOpen: boolean, onClose: () => void): void {
  const id = `menu ${useId()}`;
  useActionContext(isOpen ? { id, menu: true, codes: MENU_CODES } : null, { close: onClose });
}

/**
 * The device that the player last used.
 * @capability Tell whether the player is on a keyboard, a gamepad or a touch screen
 */
export function useInputDevice(): DeviceInUse {
  const lastDevice = usePlayerControls().devices.last;
  return useSyncExternalStore(lastDevice.changes.add, () => lastDevice.current);
}

/**
 * What to press for an action of the game or of a context, on the device that was last used. Null if that has nothing.
 * @capability Show "press E" or the right button's glyph
 */
export function useActionPrompt(action: string): ActionPrompt | null {
  const { actions, config } = usePlayerControls();
  const { device, family } = useInputDevice();
  const active = useSyncExternalStore(actions.changes.add, () => actions.active);
  if (device === "touch") {
    const label = config.buttons.get(action);
    return label === undefined ? null : { label, glyph: label };
  }
  const bindings = [active, actions.own].find((map) => Object.hasOwn(map, action));
  const code = bindings && codesOf(bindings[action]).find((code) => isPadCode(code) === (device === "gamepad"));
  return code === undefined ? null : { label: codeLabel(code, family), glyph: codeGlyph(code, family) };
}
