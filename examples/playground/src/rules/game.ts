import { DEFAULT_WALK_CODES, defineGame } from "@jgengine/core";
import { flat } from "@jgengine/core/world/features";
import { createRapierBackend } from "@jgengine/rapier";
import { crashes, parkCars, ride, vehicles } from "./cars.js";
import { blast, CRATE, rebuild, setUpToys } from "./toys.js";
import { buildYard, objectById, YARD_SIZE } from "./yard.js";

export const game = defineGame({
  name: "playground",
  simulation: { hz: 30 },
  input: { ...DEFAULT_WALK_CODES, ride: ["KeyE"], blast: ["KeyF"], rebuild: ["KeyR"] },
  world: flat({ bounds: { w: YARD_SIZE, d: YARD_SIZE } }),
  // The server and the page both load Rapier here: one steps it, and the other predicts against it.
  physics: { backend: await createRapierBackend(), gravity: 14, jumpVelocity: 6, vehicles },
  content: { objectById, entityById: (kind) => (kind === "crate" ? { body: CRATE } : null) },
  commands: { ride, blast, rebuild },
  systems: [crashes],
  loop: {
    onInit(ctx) {
      buildYard(ctx);
      parkCars(ctx);
      setUpToys(ctx);
    },
    onNewPlayer: (ctx, { userId }) => void ctx.scene.entity.spawn("hero", { id: userId, role: "player" }),
    onPlayerLeave: (ctx, { userId }) => void ctx.scene.entity.despawn(userId),
  },
});
