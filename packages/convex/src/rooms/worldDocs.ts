import { saves } from "@jgengine/core/internal";
import type { GameRuntimeDefinition } from "@jgengine/core/runtime/gameRuntime";
import { escapeText } from "../storage/escapeText.js";
import type { JGDoc, JGQueryCtx } from "../tables/jgengineTables.js";

/** A world's own document. Its ids are escaped, and `serverId` is the one that clients use. */
export type ServerDoc = JGDoc<"jgGameServers">;

/** Which world some rows belong to, and what its game saves. */
export interface WorldAddress extends Pick<GameRuntimeDefinition, "gameId" | "save"> {
  readonly serverId: string;
}

export function findServer(ctx: JGQueryCtx, serverId: string): Promise<ServerDoc | null> {
  return ctx.db
    .query("jgGameServers")
    .withIndex("by_server", (q) => q.eq("serverId", escapeText(serverId)))
    .unique();
}

/** The `keptIn` of a world's players. */
export function keptInOf({ serverId, save }: WorldAddress): string {
  return saves(save, "player") ? "" : escapeText(serverId);
}

/** A player's document, whichever world holds it. */
export function findPlayer(
  ctx: JGQueryCtx,
  world: WorldAddress,
  userId: string,
): Promise<JGDoc<"jgPlayerProfiles"> | null> {
  return ctx.db
    .query("jgPlayerProfiles")
    .withIndex("by_game_user", (q) =>
      q.eq("gameId", escapeText(world.gameId)).eq("userId", escapeText(userId)).eq("keptIn", keptInOf(world)),
    )
    .unique();
}

export function findChunk(ctx: JGQueryCtx, serverId: string, chunkKey: string): Promise<JGDoc<"jgWorldChunks"> | null> {
  return ctx.db
    .query("jgWorldChunks")
    .withIndex("by_server_chunk", (q) => q.eq("serverId", escapeText(serverId)).eq("chunkKey", escapeText(chunkKey)))
    .unique();
}

/** All of a world's chunks, read one at a time. */
export function chunksOf(ctx: JGQueryCtx, serverId: string): AsyncIterable<JGDoc<"jgWorldChunks">> {
  return ctx.db.query("jgWorldChunks").withIndex("by_server_chunk", (q) => q.eq("serverId", escapeText(serverId)));
}

/** A world's players in the order that they joined, read one at a time. */
export function playersOf(ctx: JGQueryCtx, serverId: string): AsyncIterable<JGDoc<"jgServerMembers">> {
  return ctx.db
    .query("jgServerMembers")
    .withIndex("by_server_role", (q) => q.eq("serverId", escapeText(serverId)).eq("role", "player"));
}
