import { useGame } from "@jgengine/react";
import { useRethrow } from "@jgengine/react/internal";
import { useEffect } from "react";
import { usePlayerControls } from "../input/useControls.js";
import { MAX_FRAME_SECONDS } from "../render/createView.js";

/** Does for a game that is only a HUD what the scene does for others: it reads the devices and advances the world. */
export function WorldWithoutScene(): null {
  const world = useGame();
  const controls = usePlayerControls();
  const rethrow = useRethrow();

  useEffect(() => {
    const listening = new AbortController();
    // The pointer belongs to the HUD, so it is followed on an element that is not in the page.
    controls.listen(document.createElement("div"), listening.signal);
    let lastMs: number | undefined;
    let request = requestAnimationFrame(function step(nowMs) {
      const seconds = Math.min((nowMs - (lastMs ?? nowMs)) / 1000, MAX_FRAME_SECONDS);
      lastMs = nowMs;
      try {
        // With no camera to show it, a stick must not change the way that walking goes.
        controls.turnTo(0, 0);
        controls.beginFrame(seconds);
        world.advance(seconds);
        request = requestAnimationFrame(step);
      } catch (error) {
        rethrow(error);
      }
    });
    return () => {
      cancelAnimationFrame(request);
      listening.abort();
    };
  }, [world, controls, rethrow]);
  return null;
}
