import type { GameRuntime } from "@jgengine/core/runtime/gameRuntime";
import type { GameRuntimeSnapshot } from "@jgengine/core/runtime/snapshot";
import type { JGMutationCtx, JGQueryCtx } from "../tables/jgengineTables.js";
import type { LoadSnapshotScope } from "./runCommand.js";
import { StoredWorld } from "./storedWorld.js";
import { addressOf, type ServerDoc } from "./worldDocs.js";

/** Why a snapshot was not used: the world's own row has changed since it was loaded. */
export const REVISION_CONFLICT_REASON = "Revision conflict";

/**
 * A world's rows as a snapshot. Without a scope it reads every member and chunk, and throws if that is more than a
 * transaction may. It checks no caller.
 * @capability Read a command world in a Convex function of my own
 */
export function loadServerSnapshot(
  ctx: JGQueryCtx,
  server: ServerDoc,
  runtime: GameRuntime,
  scope: LoadSnapshotScope = {},
): Promise<GameRuntimeSnapshot> {
  return new StoredWorld(ctx, addressOf(server, runtime), server).load(scope);
}

/**
 * Stores a snapshot's dirty rows and leaderboard increments, and gives whether anything differed. `save` is the
 * runtime's. Before it writes, it throws if the rows do not fit, or if `server` was written since and the snapshot
 * would undo that. The rows are stored at the snapshot's `gameVersion`.
 * @capability Change a command world in a Convex mutation of my own
 */
export async function persistServerSnapshot(
  ctx: JGMutationCtx,
  server: ServerDoc,
  snapshot: GameRuntimeSnapshot,
  save: GameRuntime["save"],
): Promise<boolean> {
  const address = addressOf(server, { save, version: snapshot.gameVersion });
  const current = await ctx.db.get(server._id);
  if (!current || snapshot.serverId !== address.serverId) {
    throw new Error(`The snapshot is of ${JSON.stringify(snapshot.serverId)}, which is not this stored world.`);
  }
  const isStale = current.revision !== server.revision && snapshot.revision <= current.revision;
  if (snapshot.dirty.server && isStale) throw new Error(`${REVISION_CONFLICT_REASON}. Load the snapshot again.`);
  return new StoredWorld(ctx, address, current).store(ctx, snapshot);
}
