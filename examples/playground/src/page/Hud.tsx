import type { GameContext } from "@jgengine/core";
import { useGameStore } from "@jgengine/react";
import { useInputDevice } from "@jgengine/shell";
import type { ReactNode } from "react";
import { carNear } from "../rules/cars.js";

/** In km/h, or null on foot. */
function speedOf(ctx: GameContext): number | null {
  const body = ctx.scene.entity.get(ctx.player.possession.active(ctx.player.userId));
  return body?.role === "vehicle" ? Math.round(3.6 * Math.hypot(...body.velocity)) : null;
}

export function Hud(): ReactNode {
  const speed = useGameStore(speedOf);
  const near = useGameStore((ctx) => carNear(ctx, ctx.player.userId));
  const hasKeys = useInputDevice().device !== "touch";
  const own =
    speed === null
      ? { WASD: "Walk", Space: "Jump", ...(near && { E: `Drive the ${near}` }) }
      : { WASD: "Drive", Space: "Handbrake", E: "Get out" };
  return (
    <div className={hasKeys ? "hud" : "hud touch"}>
      {speed !== null && (
        <output aria-label="Speed" aria-live="off">
          <b>{speed}</b> km/h
        </output>
      )}
      {!hasKeys && speed === null && near && <p>Get in to drive the {near}</p>}
      {hasKeys && (
        <ul>
          {Object.entries({ ...own, F: "Blast", R: "Rebuild" }).map(([key, action]) => (
            <li key={key}>
              <kbd>{key}</kbd> {action}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
