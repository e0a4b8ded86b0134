import { saves, upgradeRow } from "@jgengine/core/internal";
import type { GameRuntimeDefinition, RowMigration } from "@jgengine/core/runtime/gameRuntime";
import type { RuntimeChunkRow, RuntimePlayerRow, RuntimeServerRow } from "@jgengine/core/runtime/snapshot";
import { escapeText, unescapeText } from "../storage/escapeText.js";
import type { RowTable } from "../storage/rowWrite.js";
import { loadValue } from "../storage/storedValue.js";
import type { JGDoc, JGQueryCtx } from "../tables/jgengineTables.js";
import { faultOfRow } from "./storedFaults.js";

/** A world's own document. Its ids are escaped, and `serverId` is the one that clients use. */
export type ServerDoc = JGDoc<"jgGameServers">;

/** What a game saves, and the version that its rows are read and written at. A runtime is one. */
export type RowRules = Pick<GameRuntimeDefinition, "gameId" | "save" | "version" | "migrations">;

/** Which world some rows belong to, and its game's rules for them. */
export interface WorldAddress extends RowRules {
  readonly serverId: string;
}

/** The world of a document, under some rules. */
export function addressOf({ gameId, serverId }: ServerDoc, rules: Omit<RowRules, "gameId">): WorldAddress {
  return { ...rules, gameId: unescapeText(gameId), serverId: unescapeText(serverId) };
}

/** A document's row at the game's version. It throws if the row is of a later one, or a migration fails. */
export async function loadRow<T extends RuntimeServerRow | RuntimePlayerRow | RuntimeChunkRow>(
  ctx: JGQueryCtx,
  game: RowRules,
  kind: keyof RowMigration,
  doc: JGDoc<RowTable>,
): Promise<T> {
  return upgradeRow(game, kind, await loadValue<T>(ctx, doc.state, faultOfRow(kind)), doc.gameVersion);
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
