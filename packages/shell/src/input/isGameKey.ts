const PRESSABLE = "button, a[href], summary, input";
const TEXT_ENTRY = "textarea, select, input:not([type=button], [type=submit], [type=reset], [type=checkbox])";

/** Whether an event is aimed at something that takes typing. */
export function isTyping(event: Event): boolean {
  const [target] = event.composedPath();
  return target instanceof HTMLElement && (target.isContentEditable || target.matches(TEXT_ENTRY));
}

/** Whether a key press is the game's, and not typing, a browser shortcut or the press of a focused button. */
export function isGameKey(event: KeyboardEvent, boundCodes: readonly string[]): boolean {
  if (!boundCodes.includes(event.code) || isTyping(event)) return false;
  const isShortcut = (modifier: string): boolean =>
    event.getModifierState(modifier) && !boundCodes.some((code) => code.startsWith(modifier));
  if (["Control", "Alt", "Meta"].some(isShortcut)) return false;
  const [target] = event.composedPath();
  return !(["Space", "Enter"].includes(event.code) && target instanceof Element && target.matches(PRESSABLE));
}
