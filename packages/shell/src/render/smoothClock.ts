import type { PlayableWorld } from "@jgengine/core";

/** It jumps to the game's time once it is this many real seconds from it. */
const MOST_ADRIFT = 0.25;

/** Gives game time for drawing. Game time moves in steps, and this moves in each frame, given the frame's real seconds. */
export function smoothClock(time: PlayableWorld["ctx"]["time"]): (seconds: number) => number {
  let shown = time.now();
  return (seconds) => {
    const speed = time.isPaused() ? 0 : time.speed();
    shown += seconds * speed;
    const behind = time.now() - shown;
    shown = Math.abs(behind) > MOST_ADRIFT * speed ? time.now() : shown + behind * Math.min(1, 2 * seconds);
    return shown;
  };
}
