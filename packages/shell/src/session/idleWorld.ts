import type { PlayableWorld } from "@jgengine/core";
import { pauseWorld } from "./pausableWorld.js";

const IDLE_MS = 100;

/** Minds a world that no view advances, until the function that it gives is called. A hosted one is told that nothing is held. */
export function idleWorld(world: PlayableWorld): () => void {
  const resume = pauseWorld(world);
  world.setInput({ held: [] });
  const timer = setInterval(() => world.advance(IDLE_MS / 1000), IDLE_MS);
  return () => {
    clearInterval(timer);
    resume();
  };
}
