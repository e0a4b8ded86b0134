import { defineGame } from "@jgengine/shell";
import { game } from "../rules/game.js";
import { Hud } from "./Hud.js";
import { dusk, meadow } from "./look.js";
import { boulder, crystal, flowers, lantern, pine } from "./models.js";
import { playerModel } from "./playerModel.js";

/** The rules, and how they look. */
export const playable = defineGame({
  ...game,
  camera: { rig: "orbit", distance: 11, tilt: 0.2, targetHeight: 2.2 },
  controls: { touch: { buttons: { use: "Light" } } },
  ground: meadow,
  environment: dusk,
  entityModels: { player: playerModel, crystal },
  objectModels: { pine, boulder, flowers, lantern },
  GameUI: Hud,
  // What `jgengine shoot` takes pictures of.
  capture: {
    views: {
      play: {},
      lantern: { steps: [(ctx) => void ctx.game.economy.grant(ctx.player.userId, "crystals", 3), "lightLantern"] },
      glade: { camera: { position: [14, 12, -18], lookAt: [0, 0, 3] }, hud: false },
    },
    metrics: (ctx) => ({ crystals: ctx.game.economy.balance(ctx.player.userId, "crystals") }),
  },
});
