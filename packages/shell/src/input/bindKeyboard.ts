import { isGameKey, isTyping } from "./isGameKey.js";
import type { PlayerActions } from "./playerActions.js";

/** Follows the keys until `signal` aborts. When attention moves elsewhere it lets go of all, on every device. */
export function bindKeyboard(actions: PlayerActions, signal: AbortSignal): void {
  const codes = actions.tracker;
  const releaseAll = (): void => codes.releaseAll();

  function press(event: KeyboardEvent): void {
    actions.lookForDialog();
    if (!isGameKey(event, actions.bound)) return;
    event.preventDefault();
    if (!event.repeat) codes.press(event.code);
  }

  function release(event: KeyboardEvent): void {
    // macOS reports no release of a key while Command is down.
    if (event.key === "Meta") releaseAll();
    else codes.release(event.code);
  }

  window.addEventListener("keydown", press, { signal });
  window.addEventListener("keyup", release, { signal, capture: true });
  window.addEventListener("blur", releaseAll, { signal });
  window.addEventListener("focusin", (event) => isTyping(event) && releaseAll(), { signal });
  document.addEventListener("visibilitychange", () => document.hidden && releaseAll(), { signal });
  signal.addEventListener("abort", releaseAll);
}
