import {
  defineCommand,
  defineKeyedStore,
  defineSystem,
  distanceBetween,
  type GameContext,
  type Vec3,
} from "@jgengine/core";
import { createVehicleBody } from "@jgengine/core/world";
import { race } from "./circuit.js";
import { markAt, markBefore, nearestMark } from "./racingLine.js";

export const GRAVITY = 14;
export const TUNING = {
  size: [1.9, 0.9, 4.2],
  clearance: 0.25,
  centreHeight: 0.35,
  wheelbase: 2.7,
  maxSteer: 0.6,
  grip: 1.5,
  acceleration: 11,
  topSpeed: 42,
  braking: 16,
  coasting: 3,
} as const;
export const car = createVehicleBody(TUNING);

/** Everyone who has a car, or is waiting for one. `heat` is the last that they were in. */
export const drivers = defineKeyedStore("drivers", { name: "", color: "#ffffff", heat: 0 });

/** A car is put back at least this many metres from any other. */
const ROOM = 5;

/** The mark that a car is at. */
export function markOf(ctx: GameContext, id: string, position: Vec3): number {
  const standing = race.standings(ctx).find((other) => other.id === id);
  return standing?.finishTime === null ? markBefore(standing.nextCheckpoint, position) : nearestMark(position);
}

/** Stands a car on the circuit, a little behind where it has got to. */
export function putBack(ctx: GameContext, id: string): void {
  const { entity } = ctx.scene;
  const own = entity.get(id);
  if (!own) return;
  const others = entity.list().filter((other) => other.id !== id);
  let index = markOf(ctx, id, own.position) - 1;
  while (others.some(({ position }) => distanceBetween(position, markAt(index).position) < ROOM)) index--;
  const [x, , z] = markAt(index).position;
  const position: Vec3 = [x, ctx.world.groundHeightAt(x, z) + 0.2, z];
  entity.setPose(id, { position, rotationY: markAt(index).yaw, rotationX: 0, rotationZ: 0 });
  entity.update(id, { velocity: [0, 0, 0] });
  race.relocate(ctx, id);
}

/** Further than this from the racing line, in metres, a car has gone between the buildings. */
const ASTRAY = 30;

/** Barriers close only the streets, so a car that leaves the circuit another way is put back. */
export const marshals = defineSystem({
  id: "marshals",
  tick: { type: "interval", every: 0.5 },
  update(ctx) {
    for (const { id, position } of ctx.scene.entity.list())
      if (distanceBetween(position, markAt(nearestMark(position)).position) > ASTRAY) putBack(ctx, id);
  },
});

export const reset = defineCommand({
  durable: false,
  validate: (ctx) =>
    race.status(ctx) !== "countdown" && ctx.scene.entity.get(ctx.player.userId) ? null : { reason: "not-racing" },
  apply: (ctx) => putBack(ctx, ctx.player.userId),
});
