import type { GameRuntime } from "@jgengine/core/runtime/gameRuntime";
import type { GameRuntimeSnapshot } from "@jgengine/core/runtime/snapshot";
import { resolveServer } from "./rooms/serverHelpers.js";
import { StoredWorld } from "./rooms/storedWorld.js";
import { addressOf, findServer, type ServerDoc } from "./rooms/worldDocs.js";
import { unescapeText } from "./storage/escapeText.js";
import type { JGMutationCtx, JGQueryCtx } from "./tables/jgengineTables.js";

/** Land is paid for from profiles, so its game saves them. */
const SAVE = { auto: "1s", scope: "player+chunks" } as const;

/**
 * A user's profile and some chunks, such as those of `territory.scope`, for a game that saves both. It checks no caller,
 * and throws if there is no such world. A game past version 1 must give its `runtime`, which brings the rows up to date.
 * @capability Claim land in a Convex mutation of my own
 */
export async function loadTerritoryState(
  ctx: JGQueryCtx | JGMutationCtx,
  args: { serverId: string; gameId: string; userId: string; chunkKeys: readonly string[]; runtime?: GameRuntime },
): Promise<GameRuntimeSnapshot> {
  const server = requireWorld(await resolveServer(ctx, args.serverId), args);
  const world = new StoredWorld(ctx, addressOf(server, { ...args.runtime, save: SAVE }), server);
  return world.load({ players: [unescapeText(args.userId)], chunkKeys: args.chunkKeys });
}

/** Stores a snapshot's dirty profiles and chunks. It throws, before any write, if the world's own row was changed. */
export async function persistTerritoryState(
  ctx: JGMutationCtx,
  snapshot: GameRuntimeSnapshot,
  nowMs: number = Date.now(),
): Promise<void> {
  if (snapshot.dirty.server) throw new Error("The snapshot changes the world's own row. Use persistServerSnapshot.");
  const server = requireWorld(await findServer(ctx, snapshot.serverId), snapshot);
  const address = addressOf(server, { save: SAVE, version: snapshot.gameVersion });
  await new StoredWorld(ctx, address, server).store(ctx, snapshot, nowMs);
}

function requireWorld(server: ServerDoc | null, { gameId, serverId }: { gameId: string; serverId: string }): ServerDoc {
  if (server && unescapeText(server.gameId) === gameId) return server;
  const [game, world] = [JSON.stringify(gameId), JSON.stringify(serverId)];
  throw new Error(`The game ${game} has no world ${world}. Make it with helpers.ensureServer, or by a join.`);
}
