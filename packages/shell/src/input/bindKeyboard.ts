import type { ActionCodesMap } from "@jgengine/core";
import { isGameKey, isTyping } from "./isGameKey.js";

/**
 * Tells `onChange` the held actions at each press and release, until `signal` aborts. It does not wait for a drawn
 * frame, so the world hears of even the shortest tap.
 */
export function bindKeyboard(bindings: ActionCodesMap, onChange: (held: string[]) => void, signal: AbortSignal): void {
  const boundCodes = Object.values(bindings).flat();
  const down = new Set<string>();
  const report = (): void =>
    onChange(Object.keys(bindings).filter((action) => bindings[action].some((code) => down.has(code))));

  function press(event: KeyboardEvent): void {
    if (!isGameKey(event, boundCodes)) return;
    event.preventDefault();
    if (event.repeat) return;
    down.add(event.code);
    report();
  }

  function release(event: KeyboardEvent): void {
    // macOS reports no release of a key while Command is down.
    if (event.key === "Meta") releaseAll();
    else if (down.delete(event.code)) report();
  }

  function releaseAll(): void {
    if (down.size === 0) return;
    down.clear();
    report();
  }

  window.addEventListener("keydown", press, { signal });
  window.addEventListener("keyup", release, { signal, capture: true });
  window.addEventListener("blur", releaseAll, { signal });
  window.addEventListener("focusin", (event) => isTyping(event) && releaseAll(), { signal });
  document.addEventListener("visibilitychange", () => document.hidden && releaseAll(), { signal });
  signal.addEventListener("abort", releaseAll);
}
