import { cos, defineCommand, defineSystem, type GameContext, sin } from "@jgengine/core";
import { createVehicleBody, type VehicleImpactEvent } from "@jgengine/core/world";
import { LANE_X, smash } from "./toys.js";

export const vehicles = {
  buggy: createVehicleBody({ mass: 800, size: [1.8, 0.9, 3.6], acceleration: 11, topSpeed: 28, grip: 1.3 }),
  truck: createVehicleBody({ mass: 2400, size: [2.3, 1.6, 5], clearance: 0.5, acceleration: 7, topSpeed: 20 }),
};

const REACH = 5;
/** In m/s. */
const SMASHING_SPEED = 5;

export function parkCars({ scene }: GameContext): void {
  scene.entity.spawn("buggy", { id: "buggy", role: "vehicle", position: [LANE_X, 0, 2] });
  scene.entity.spawn("truck", { id: "truck", role: "vehicle", position: [-9, 0, 6], rotationY: -0.3 });
}

/** The id of a vehicle that a player could get into. */
export function carNear(ctx: GameContext, userId: string): string | undefined {
  const { entity } = ctx.scene;
  const near = entity.inRadius(userId, REACH).filter((id) => entity.get(id)?.role === "vehicle");
  return near.sort((a, b) => (entity.distance(userId, a) ?? 0) - (entity.distance(userId, b) ?? 0))[0];
}

/** Puts a player beside their vehicle, and that back on its wheels if it has turned over. */
function getOut(ctx: GameContext, userId: string): void {
  const { entity } = ctx.scene;
  const car = entity.get(ctx.player.possession.active(userId));
  if (!car || car.id === userId) return;
  const { id, position, rotationX, rotationY, rotationZ } = car;
  const [x, y, z] = position;
  ctx.player.possession.disown(userId, id);
  entity.update(userId, {
    hidden: false,
    position: [x + 2.2 * cos(rotationY), y + 0.3, z - 2.2 * sin(rotationY)],
    rotationY,
  });
  if (cos(rotationX) * cos(rotationZ) < 0.5)
    entity.setPose(id, { position: [x, y + 1, z], rotationX: 0, rotationZ: 0 });
}

export const ride = defineCommand({
  apply(ctx) {
    const { userId, possession } = ctx.player;
    if (possession.active(userId) !== userId) return getOut(ctx, userId);
    const id = carNear(ctx, userId);
    if (id === undefined) return { reason: "too-far" };
    possession.own(userId, id);
    // The avatar waits unseen, and gets its body back at its next step. A refusal undoes this too.
    ctx.scene.entity.update(userId, { hidden: true });
    ctx.physics.removeBody(userId);
    return possession.possess(userId, id);
  },
});

export const crashes = defineSystem({
  id: "crashes",
  events: {
    "vehicle.impact"(ctx, { target, speed }: VehicleImpactEvent) {
      if (target.kind === "object" && speed > SMASHING_SPEED) smash(ctx, target.id);
    },
  },
});
