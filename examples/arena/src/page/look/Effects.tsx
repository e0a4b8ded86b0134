import type { Vec3 } from "@jgengine/core";
import { useGame, useGameEvent } from "@jgengine/react";
import { useFrame } from "@react-three/fiber";
import type { ReactNode } from "react";
import { fighters } from "../../rules/fighters.js";
import type { Frag } from "../../rules/rounds.js";
import type { Shot } from "../../rules/shooting.js";
import { AMBER, FIGHTER_COLORS } from "./palette.js";
import { sparks } from "./sparks.js";

/** Turns the world's events into sparks and sounds. */
export function Effects(): ReactNode {
  const { ctx, userId } = useGame();
  const { audio } = ctx.game;
  const colorOf = (id: string): string => FIGHTER_COLORS[fighters.read(ctx, id).kind];

  useGameEvent<Shot>("shot", ({ by, to, victim }) => {
    if (victim === userId) audio.play("hurt");
    else if (victim !== null) sparks.burst(to, colorOf(victim), 8, 0.1);
    else sparks.burst(to, AMBER, 4, 0.06);
    // The player's own tracer was drawn when they fired.
    if (by === userId) return void (victim !== null && audio.play("hit"));
    const pose = ctx.sim.renderPose(by);
    if (!pose) return;
    const from: Vec3 = [pose[0], pose[1] + 1.1, pose[2]];
    sparks.tracer(from, victim === userId ? [to[0], to[1] - 0.6, to[2]] : to, colorOf(by), 0.04);
    audio.play("shot", { at: from, gain: 0.5 });
  });
  useGameEvent<Frag>("frag", ({ by, victim, at: [x, y, z] }) => {
    if (victim !== userId) sparks.burst([x, y + 1.1, z], colorOf(victim), 26, 0.26);
    if (by === userId) audio.play("frag");
  });
  useGameEvent("collected", () => audio.play("pickup"));

  useFrame((_, seconds) => sparks.advance(seconds));
  return <primitive object={sparks.mesh} />;
}
