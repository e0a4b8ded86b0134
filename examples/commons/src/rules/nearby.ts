import type { GameContext, SceneObject } from "@jgengine/core";
import { footprintOf } from "./catalog.js";
import { lengthOf } from "./terrain.js";

/** A place on the ground. */
export interface Spot {
  readonly x: number;
  readonly z: number;
}

/** Metres from a player to the edge of what they can work on. */
const REACH = 1.8;
const LARGEST_FOOTPRINT = 3.2;
const ANY_HEIGHT = 1000;

/** Where the acting or local player stands, and the way that they face. */
export function playerSpot(ctx: GameContext): Spot & { readonly facing: number } {
  const avatar = ctx.scene.entity.get(ctx.player.userId);
  return { x: avatar?.position[0] ?? 0, z: avatar?.position[2] ?? 0, facing: avatar?.rotationY ?? 0 };
}

export function spotOf({ position: [x, , z] }: SceneObject): Spot {
  return { x, z };
}

/** The objects whose footprint comes within `radius` of a spot, nearest first. */
export function objectsNear(ctx: GameContext, { x, z }: Spot, radius: number): SceneObject[] {
  const span = radius + LARGEST_FOOTPRINT;
  const gap = ({ position, catalogId }: SceneObject): number =>
    lengthOf(position[0] - x, position[2] - z) - footprintOf(catalogId);
  return ctx.scene.object
    .inBox([x - span, -ANY_HEIGHT, z - span], [x + span, ANY_HEIGHT, z + span])
    .filter((object) => gap(object) < radius)
    .sort((a, b) => gap(a) - gap(b));
}

/** What the player can work on, nearest first. The page asks the same question of its mirror, to prompt them. */
export function objectsInReach(ctx: GameContext): SceneObject[] {
  return objectsNear(ctx, playerSpot(ctx), REACH);
}

/** Puts another kind in an object's place, under the same id. */
export function transform(ctx: GameContext, { instanceId, position, rotationY }: SceneObject, kind: string): void {
  ctx.scene.object.remove(instanceId);
  ctx.scene.object.place(kind, ...position, { instanceId, rotation: rotationY });
}
