import { defineCommand, type GameContext } from "@jgengine/core";
import { packBag } from "./bag.js";
import { BEACON_ID } from "./beacon.js";
import { ownerOf } from "./building.js";
import { isBuilding } from "./catalog.js";
import { MARKET_ID } from "./gathering.js";
import { addHolding } from "./holdings.js";
import { spotOf } from "./nearby.js";
import { names } from "./villagers.js";

const PLANTS = ["grass", "reeds", "poppies", "daisies", "buttercups", "lupins"];

function packBags(ctx: GameContext): void {
  for (const userId of names.ids(ctx)) packBag(ctx, userId);
}

/** Version 2 saved every tree, plant and animal. Chunks bring them now, with each tree where it was, and full grown. */
function leaveNatureToChunks(ctx: GameContext): void {
  const { entity, object } = ctx.scene;
  for (const { id, name, role } of entity.list()) if (role === "npc" || PLANTS.includes(name)) entity.despawn(id);
  for (const each of object.list()) {
    const owner = ownerOf(each);
    if (owner !== undefined && isBuilding(each.catalogId)) addHolding(ctx, owner, each.catalogId, spotOf(each));
    else if (each.instanceId !== BEACON_ID && each.instanceId !== MARKET_ID) object.remove(each.instanceId);
  }
}

export const migrations = { 2: packBags, 3: leaveNatureToChunks };

/** A world from version 2 may still have this scheduled, for a tree that its migration has already grown back. */
export const regrow = defineCommand({ serverOnly: true, apply: () => null });
