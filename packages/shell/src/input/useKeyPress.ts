import { useEffect, useLayoutEffect, useRef } from "react";
import { isGameKey } from "./isGameKey.js";

/**
 * Calls a handler, chosen by `KeyboardEvent.code`, once for each press. It is for keys of the interface, and like the
 * game's own bindings it leaves typing and browser shortcuts alone.
 * @capability Handle a key of the interface
 */
export function useKeyPress(handlers: Readonly<Record<string, () => void>>): void {
  const latest = useRef(handlers);
  useLayoutEffect(() => {
    latest.current = handlers;
  });
  useEffect(() => {
    function press(event: KeyboardEvent): void {
      if (!isGameKey(event, Object.keys(latest.current))) return;
      event.preventDefault();
      if (!event.repeat) latest.current[event.code]();
    }
    window.addEventListener("keydown", press);
    return () => window.removeEventListener("keydown", press);
  }, []);
}
