import { checkChoice } from "../../base/checkOptions.js";
import type { HasState } from "../../state/worldState.js";
import { atomically, type PartContext, partTable } from "../partContext.js";

/** Which screen a whole world is at. */
export type GamePhase = "menu" | "playing" | "paused" | "ended";

const PHASES: readonly GamePhase[] = ["menu", "playing", "paused", "ended"];
const phases = partTable<GamePhase>("phase", "all");

/** A world's phase, which is `"playing"` until it is set. */
export function gamePhase(ctx: HasState): GamePhase {
  return phases(ctx).get("") ?? "playing";
}

/**
 * Sets a world's phase, and announces a change as `phase.changed`, `{ from, to }`. It is for the rules and the interface
 * to act on: to stop time as well, call `ctx.time.pause()`.
 * @capability Move between a menu, play and a result screen
 */
export function setGamePhase(ctx: PartContext, phase: GamePhase): void {
  const from = gamePhase(ctx);
  if (checkChoice("A game's phase", phase, PHASES) === from) return;
  atomically(ctx, () => {
    phases(ctx).put("", phase);
    ctx.game.events.emit("phase.changed", { from, to: phase });
  });
}
