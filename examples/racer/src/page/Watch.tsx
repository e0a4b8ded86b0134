import { useGameContext, useGameStore } from "@jgengine/react";
import { useEffect } from "react";
import { race } from "../rules/circuit.js";

/** While the player has no car, the camera rides behind the leader. */
export function Watch(): null {
  const ctx = useGameContext();
  const leader = useGameStore((ctx) =>
    ctx.scene.entity.get(ctx.player.userId) ? null : (race.standings(ctx)[0]?.id ?? null),
  );
  useEffect(() => ctx.camera.follow(leader), [ctx, leader]);
  return null;
}
