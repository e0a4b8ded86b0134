import { atan2, cos, defineCommand, type GameContext, type Refusal, type SceneObject, sin } from "@jgengine/core";
import { z } from "zod";
import { BAG_FULL } from "./bag.js";
import { BUILDING_KINDS, BUILDINGS, type BuildingKind, footprintOf, isBuilding } from "./catalog.js";
import { recordDeed } from "./goals.js";
import { addHolding, holdings, removeHolding } from "./holdings.js";
import { objectsInReach, objectsNear, playerSpot, type Spot } from "./nearby.js";
import { give, shortfall, take } from "./purse.js";
import { heightAt, LAND_SIZE, lengthOf, SHORE_HEIGHT } from "./terrain.js";
import { wilds } from "./wilds.js";

export const MAX_BUILDINGS = 12;
const BUILD_RANGE = 10;
/** The most that the ground may rise under one building, in metres. */
const MAX_RISE = 1.2;

/** The user who built an object, if anyone did. */
export function ownerOf({ state }: SceneObject): string | undefined {
  return typeof state?.owner === "string" ? state.owner : undefined;
}

/** Says why a building cannot stand on a spot, or gives null. */
export function siteProblem(ctx: GameContext, kind: BuildingKind, spot: Spot): Refusal | null {
  const { x, z } = spot;
  const radius = footprintOf(kind);
  const player = playerSpot(ctx);
  if (lengthOf(x - player.x, z - player.z) > BUILD_RANGE) return { reason: "too-far", detail: "That is too far away." };
  if (Math.max(Math.abs(x), Math.abs(z)) + radius > LAND_SIZE / 2) {
    return { reason: "out-of-bounds", detail: "The land ends here." };
  }
  const heights = [heightAt(x - radius, z), heightAt(x + radius, z), heightAt(x, z - radius), heightAt(x, z + radius)];
  if (Math.min(...heights) < SHORE_HEIGHT) return { reason: "in-water", detail: "You cannot build in the water." };
  if (Math.max(...heights) - Math.min(...heights) > MAX_RISE)
    return { reason: "too-steep", detail: "It is too steep here." };
  if (objectsNear(ctx, spot, radius).length > 0) return { reason: "occupied", detail: "Something is in the way." };
  const isInside = (userId: string): boolean => {
    const position = ctx.scene.entity.get(userId)?.position;
    return position !== undefined && lengthOf(position[0] - x, position[2] - z) < radius;
  };
  return ctx.game.players.ids().some(isInside) ? { reason: "occupied", detail: "Someone is standing there." } : null;
}

/** A site in front of the player: straight ahead if that is free, or else the nearest free one to either side. */
export function suggestSite(ctx: GameContext, kind: BuildingKind): Spot {
  const { x, z, facing } = playerSpot(ctx);
  const away = footprintOf(kind) + 1.3;
  const sites = [0, 0.5, -0.5, 1, -1, 1.5, -1.5].map((turn) => ({
    x: x + away * sin(facing + turn),
    z: z + away * cos(facing + turn),
  }));
  return sites.find((site) => !siteProblem(ctx, kind, site)) ?? sites[0];
}

/** A building turns its door to its builder. */
export function facingOf(ctx: GameContext, { x, z }: Spot): number {
  const player = playerSpot(ctx);
  return atan2(player.x - x, player.z - z);
}

/** Just after a player has come, what stands about them may not be in the world yet. */
function stillLoading(ctx: GameContext, { x, z }: Spot): Refusal | null {
  const corners = [-1, 1].flatMap((i) => [-1, 1].map((j) => [x + i * BUILD_RANGE, 0, z + j * BUILD_RANGE] as const));
  if (corners.every((corner) => wilds.isLoaded(ctx, corner))) return null;
  return { reason: "not-loaded", detail: "The land here is still loading. Try again in a moment." };
}

export const build = defineCommand({
  input: z.object({ kind: z.enum(BUILDING_KINDS), x: z.number(), z: z.number() }),
  validate(ctx, { kind, ...spot }) {
    if (holdings.read(ctx, ctx.player.userId).length >= MAX_BUILDINGS) {
      return { reason: "too-many", detail: `You have ${MAX_BUILDINGS} buildings. Take one down to make room.` };
    }
    return shortfall(ctx, BUILDINGS[kind].cost) ?? siteProblem(ctx, kind, spot) ?? stillLoading(ctx, spot);
  },
  apply(ctx, { kind, x, z }) {
    take(ctx, BUILDINGS[kind].cost);
    const options = { rotation: facingOf(ctx, { x, z }), state: { owner: ctx.player.userId } };
    ctx.scene.object.place(kind, x, heightAt(x, z), z, options);
    addHolding(ctx, ctx.player.userId, kind, { x, z });
    recordDeed(ctx, kind);
  },
});

export const demolish = defineCommand({
  input: z.object({ id: z.string() }),
  apply(ctx, { id }) {
    const building = objectsInReach(ctx).find(({ instanceId }) => instanceId === id);
    if (!building) return { reason: "too-far", detail: "That is out of reach." };
    if (!isBuilding(building.catalogId) || ownerOf(building) !== ctx.player.userId) {
      return { reason: "not-yours", detail: "You can take down only what you built." };
    }
    ctx.scene.object.remove(id);
    removeHolding(ctx, ctx.player.userId, building);
    return give(ctx, ctx.player.userId, BUILDINGS[building.catalogId].cost) ? null : BAG_FULL;
  },
});
