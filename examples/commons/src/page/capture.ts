import type { GameContext, SceneObject } from "@jgengine/core";
import type { GameCaptureConfig, GameCaptureStep } from "@jgengine/shell";
import { BEACON_ID, BEACON_STAGES, beacon } from "../rules/beacon.js";
import type { BuildingKind } from "../rules/catalog.js";
import { progress } from "../rules/goals.js";
import { objectsInReach, transform } from "../rules/nearby.js";
import { give } from "../rules/purse.js";
import { heightAt } from "../rules/terrain.js";

/** Puts the player somewhere, and waits for the land there. */
function travel(x: number, z: number): GameCaptureStep[] {
  const move = (ctx: GameContext): void =>
    void ctx.scene.entity.setPose(ctx.player.userId, { position: [x, heightAt(x, z), z] });
  return [move, { wait: 1 }];
}

const build = (kind: BuildingKind, x: number, z: number): GameCaptureStep => ({
  command: "build",
  input: { kind, x, z },
});

/** Works on whatever is nearest, until it is spent. */
function gather(ctx: GameContext): void {
  const id = objectsInReach(ctx)[0].instanceId;
  while (ctx.game.commands.run("gather", { id }).status === "applied");
}

function lightBeacon(ctx: GameContext): void {
  beacon.write(ctx, { stage: BEACON_STAGES.length, brought: {} });
  transform(ctx, ctx.scene.object.get(BEACON_ID) as SceneObject, "beaconLit");
}

const hamlet: GameCaptureStep[] = [
  (ctx) => void give(ctx, ctx.player.userId, { wood: 72, stone: 36, berries: 22, fish: 3, coins: 60 }),
  ...[5, -5].flatMap((x) => [...travel(x, -4), gather]),
  ...travel(2, 7),
  build("cottage", 10, 9),
  build("campfire", 3.6, 4),
  build("garden", -4.2, 2.6),
  ...travel(-6, 11),
  build("cottage", -14, 6),
  ...travel(3, 14),
  build("windmill", 6.5, 22),
  lightBeacon,
  ...travel(0.3, 3),
  { wait: 6 },
];

/** What `jgengine shoot` pictures. */
export const capture: GameCaptureConfig = {
  views: {
    arrival: {},
    hamlet: { steps: hamlet, camera: { position: [1, 9.5, -13], lookAt: [-1.5, 4.4, 12] } },
    lake: { steps: travel(-24.5, 28), camera: { position: [-19, 4, 20], lookAt: [-27, 0.5, 31] }, hud: false },
    highlands: { steps: travel(10, 290) },
    fens: { steps: travel(-10, -400) },
  },
  metrics: (ctx) => ({ goals: progress.read(ctx, ctx.player.userId).done, beacon: beacon.read(ctx).stage }),
};
