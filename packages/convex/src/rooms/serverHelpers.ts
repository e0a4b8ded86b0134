import { refuse } from "@jgengine/core/internal";
import type { RunCommandResult } from "@jgengine/core/runtime/commandRunner";
import { type GameRuntime, initialPlayerState } from "@jgengine/core/runtime/gameRuntime";
import { createRuntimeSnapshot, type GameRuntimeSnapshot, markPlayerDirty } from "@jgengine/core/runtime/snapshot";
import { escapeText, unescapeText } from "../storage/escapeText.js";
import type { JGMutationCtx, JGQueryCtx } from "../tables/jgengineTables.js";
import { initWorld } from "./joinWorld.js";
import { findRoom, insertRoom } from "./roomDocs.js";
import type { RoomHost } from "./roomHost.js";
import type { RunCommandOutcome } from "./roomWire.js";
import { type LoadSnapshotScope, type RunCommandArgs, runCommand } from "./runCommand.js";
import { loadServerSnapshot, persistServerSnapshot, REVISION_CONFLICT_REASON } from "./serverSnapshot.js";
import { StoredWorld } from "./storedWorld.js";
import { addressOf, findPlayer, findServer, type ServerDoc } from "./worldDocs.js";

/** A world's document, its game, and the rows that were loaded. */
export type LoadedServerSnapshot = { server: ServerDoc; runtime: GameRuntime; snapshot: GameRuntimeSnapshot };

/**
 * What the engine's mutations do, for your own to do in one transaction with their other writes. Only `runCommand`
 * checks the caller. Worlds and users are named as in documents, by `escapeText`, and a `serverId` may also be the `_id` of a `ServerDoc`.
 */
export type GameServerHelpers = {
  /** The game's common world, which has the game's id. If there is none, it is made, and `onInit` runs. */
  ensureServer(ctx: JGMutationCtx, gameId: string): Promise<ServerDoc>;
  /** Null if there is no such world. Without a scope it reads every member and chunk. */
  loadSnapshot(ctx: JGQueryCtx, serverId: string, scope?: LoadSnapshotScope): Promise<LoadedServerSnapshot | null>;
  /** Runs a command on a snapshot and stores nothing. It refuses with `REVISION_CONFLICT_REASON` if the two differ. */
  applyCommand(args: {
    gameId: string;
    loadedRevision: number;
    currentRevision: number;
    snapshot: GameRuntimeSnapshot;
    actorUserId: string;
    command: string;
    input?: unknown;
  }): RunCommandResult;
  /** `persistServerSnapshot`, with the `save` of the world's game. */
  persistSnapshot(ctx: JGMutationCtx, server: ServerDoc, snapshot: GameRuntimeSnapshot): Promise<boolean>;
  /** @capability Write my own Convex tables in the same transaction as a command */
  runCommand(ctx: JGMutationCtx, args: RunCommandArgs): Promise<RunCommandOutcome>;
  /** Gives a player the row of a first join, wherever they are, and leaves the world alone. False if they have none. */
  resetPlayerProfile(ctx: JGMutationCtx, args: { serverId: string; userId: string }): Promise<boolean>;
  /** Admits no newcomer from now on. Members stay. False if there is no such world. */
  closeServer(ctx: JGMutationCtx, serverId: string): Promise<boolean>;
};

export function createServerHelpers(host: RoomHost): GameServerHelpers {
  function runtimeOf(gameId: string): GameRuntime {
    const game = host.gameOf(gameId);
    if (!game) throw new Error(`No runtime has the gameId ${JSON.stringify(gameId)}. Add it to runtimes.`);
    return game.runtime;
  }
  const runtimeAt = (server: ServerDoc): GameRuntime => runtimeOf(unescapeText(server.gameId));

  return {
    async ensureServer(ctx, gameId) {
      const runtime = runtimeOf(gameId);
      const found = await findServer(ctx, gameId);
      if (found && unescapeText(found.gameId) === gameId) return found;
      if (found) throw new Error(`The serverId ${JSON.stringify(gameId)} is taken by another game.`);
      const address = { ...runtime, serverId: gameId };
      const snapshot = initWorld(runtime, createRuntimeSnapshot(address));
      await new StoredWorld(ctx, address, null).store(ctx, snapshot);
      await insertRoom(ctx, address, { visibility: "public" });
      return (await findServer(ctx, gameId)) as ServerDoc;
    },
    async loadSnapshot(ctx, serverId, scope) {
      const server = await resolveServer(ctx, serverId);
      if (!server) return null;
      const runtime = runtimeAt(server);
      return { server, runtime, snapshot: await loadServerSnapshot(ctx, server, runtime, scope) };
    },
    applyCommand({ gameId, loadedRevision, currentRevision, snapshot, actorUserId, command, input }) {
      if (loadedRevision !== currentRevision) return refuse(REVISION_CONFLICT_REASON);
      return runtimeOf(gameId).runCommand(snapshot, actorUserId, command, input, Date.now());
    },
    persistSnapshot(ctx, server, snapshot) {
      const { save, version } = runtimeAt(server);
      return persistServerSnapshot(ctx, server, { gameVersion: version, ...snapshot }, save);
    },
    runCommand: async (ctx, args) => runCommand(ctx, host, { ...args, serverId: await serverIdOf(ctx, args.serverId) }),
    async resetPlayerProfile(ctx, { serverId, userId: escaped }) {
      const userId = unescapeText(escaped);
      const named = await resolveServer(ctx, serverId);
      if (!named) return false;
      const runtime = runtimeAt(named);
      const doc = await findPlayer(ctx, addressOf(named, runtime), userId);
      const holder = doc && (await findServer(ctx, unescapeText(doc.heldBy)));
      if (!holder) return false;
      const players = { [userId]: initialPlayerState(runtime, userId, Date.now()) };
      const address = addressOf(holder, runtime);
      const snapshot = markPlayerDirty(createRuntimeSnapshot({ ...address, players }), userId);
      await new StoredWorld(ctx, address, holder).store(ctx, snapshot);
      return true;
    },
    async closeServer(ctx, serverId) {
      const room = await findRoom(ctx, unescapeText(await serverIdOf(ctx, serverId)));
      if (room) await ctx.db.patch(room.doc._id, { status: "closed", isClosed: true, updatedAt: Date.now() });
      return room !== null;
    },
  };
}

/** The world that has this `serverId`, as clients and documents spell it, or this `_id`. */
export async function resolveServer(ctx: JGQueryCtx, serverId: string): Promise<ServerDoc | null> {
  return findServer(ctx, unescapeText(await serverIdOf(ctx, serverId)));
}

async function serverIdOf(ctx: JGQueryCtx, given: string): Promise<string> {
  const id = ctx.db.normalizeId("jgGameServers", escapeText(given));
  return (id && (await ctx.db.get(id)))?.serverId ?? given;
}
