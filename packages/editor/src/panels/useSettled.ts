import type { SceneSection } from "@jgengine/core/scene";
import { useEffect, useState } from "react";
import { useEditor } from "../useEditor.js";

const QUIET_MS = 300;

/**
 * A value that is costly to work out. It is worked out again once these sections have changed, the pointer is up and
 * edits have paused, so never during a drag. `sections` and `compute` must keep their identity.
 */
export function useSettled<T>(sections: readonly SceneSection[], compute: () => T): T {
  const { session } = useEditor();
  const [value, setValue] = useState(compute);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isHeld = false;
    const note = ({ buttons }: PointerEvent): void => {
      isHeld = buttons !== 0;
    };
    function wait(): void {
      clearTimeout(timer);
      timer = setTimeout(() => (isHeld ? wait() : setValue(compute)), QUIET_MS);
    }
    const listening = new AbortController();
    for (const type of ["pointermove", "pointerup", "pointercancel"] as const) {
      window.addEventListener(type, note, { capture: true, signal: listening.signal });
    }
    const stop = session.subscribe((change) => change.sections.some((name) => sections.includes(name)) && wait());
    return () => {
      clearTimeout(timer);
      listening.abort();
      stop();
    };
  }, [session, sections, compute]);
  return value;
}
