import { checkFlag, checkOptions } from "@jgengine/core/internal";
import { useLatest } from "@jgengine/react/internal";
import { useContext, useEffect } from "react";
import { isGameKey } from "./isGameKey.js";
import { ControlsContext } from "./useControls.js";

/**
 * Calls a handler, chosen by `KeyboardEvent.code`, once for each press. It is for keys of the interface. Like the game's
 * own bindings it leaves typing and browser shortcuts alone, and rests while a context or a dialog keeps its key from the
 * game. With `overContexts` it works then too, as a menu's own keys must.
 * @capability Handle a key of the interface
 */
export function useKeyPress(
  handlers: Readonly<Record<string, () => void>>,
  options: { readonly overContexts?: boolean } = {},
): void {
  checkOptions("useKeyPress", options, ["overContexts"]);
  const controls = useContext(ControlsContext);
  const actions = checkFlag("useKeyPress: overContexts", options.overContexts) ? undefined : controls?.actions;
  const latest = useLatest(handlers);
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    let isTaken = false;
    // This comes before other listeners, one of which may close the menu that has the key.
    function look({ code }: KeyboardEvent): void {
      isTaken = Object.hasOwn(latest.current, code) && actions?.reachesGame(code) === false;
    }
    function press(event: KeyboardEvent): void {
      if (isTaken || !isGameKey(event, Object.keys(latest.current))) return;
      event.preventDefault();
      if (!event.repeat) latest.current[event.code]();
    }
    window.addEventListener("keydown", look, { signal, capture: true });
    window.addEventListener("keydown", press, { signal });
    return () => listening.abort();
  }, [actions]);
}
