import type { PlayableWorld } from "@jgengine/core";

/** How many pauses each world is under. They are the page's, not the world's, so no save can keep one. */
const pauses = new WeakMap<PlayableWorld, number>();

/** Makes a solo world take no steps while `pauseWorld` holds it. */
export function pausableWorld(solo: PlayableWorld): PlayableWorld {
  const { advance } = solo;
  return Object.assign(solo, {
    advance(seconds: number): void {
      if (!pauses.get(solo)) advance(seconds);
    },
  });
}

/** Pauses a `pausableWorld` until the function that it gives is called. Any other world goes on. */
export function pauseWorld(world: PlayableWorld): () => void {
  const count = (change: number): void => void pauses.set(world, (pauses.get(world) ?? 0) + change);
  count(1);
  return () => count(-1);
}
