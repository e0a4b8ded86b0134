import { useGameContext, useGameStore } from "@jgengine/react";
import { useEffect } from "react";
import { race } from "../rules/circuit.js";

/** A tall screen is narrow, so the camera stands further back to show the street's width. */
const TALL = { distance: 11, height: 5, fov: 74 };

/** Fits the camera to the screen, and has it ride behind the leader while the player has no car. */
export function Director(): null {
  const ctx = useGameContext();
  const leader = useGameStore((ctx) =>
    ctx.scene.entity.get(ctx.player.userId) ? null : (race.standings(ctx)[0]?.id ?? null),
  );
  useEffect(() => ctx.camera.follow(leader), [ctx, leader]);
  useEffect(() => {
    const portrait = matchMedia("(orientation: portrait)");
    const fit = (): void => ctx.camera.setChaseTuning(portrait.matches ? TALL : null);
    fit();
    portrait.addEventListener("change", fit);
    return () => portrait.removeEventListener("change", fit);
  }, [ctx]);
  return null;
}
