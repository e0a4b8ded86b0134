import type { PlayableWorld } from "@jgengine/core";
import { MathUtils } from "three";

/** The most real seconds that it strays from the game's time. */
const MOST_ADRIFT = 0.25;

/** Gives game time for drawing. Game time moves in steps, and this moves in each frame, given the frame's real seconds. */
export function smoothClock(time: PlayableWorld["ctx"]["time"]): (seconds: number) => number {
  let shown = time.now();
  return (seconds) => {
    const speed = time.isPaused() ? 0 : time.speed();
    shown += seconds * speed;
    const [now, slack] = [time.now(), MOST_ADRIFT * speed];
    shown = MathUtils.clamp(MathUtils.lerp(shown, now, Math.min(1, 2 * seconds)), now - slack, now + slack);
    return shown;
  };
}
