import { getOwn, MAX_CHUNK_KEY_LENGTH, setOwn } from "@jgengine/core/internal";
import type { CommandScope } from "@jgengine/core/runtime/commandRunner";
import { drainPendingLeaderboardIncrements } from "@jgengine/core/runtime/hostPersistence";
import {
  createRuntimeSnapshot,
  type GameRuntimeSnapshot,
  type RuntimePlayerRow,
  type RuntimeServerRow,
} from "@jgengine/core/runtime/snapshot";
import { prepareScores, writeScores } from "../social/leaderboards/scores.js";
import { escapeText, unescapeText } from "../storage/escapeText.js";
import { LimitError, requireRoom } from "../storage/limits.js";
import { type RowWrite, rowWrite, runWrites } from "../storage/rowWrite.js";
import { requireRoomToStore } from "../storage/storedValue.js";
import type { JGDoc, JGMutationCtx, JGQueryCtx } from "../tables/jgengineTables.js";
import {
  chunksOf,
  findChunk,
  findPlayer,
  keptInOf,
  loadRow,
  playersOf,
  type ServerDoc,
  type WorldAddress,
} from "./worldDocs.js";

const ONE_MORE = { bytesRead: 0, documentsRead: 1, databaseQueries: 1 };

/**
 * One world's rows within one transaction: it loads them into a snapshot, and plans the writes of a changed one. It
 * remembers the documents that it has read, so make another once anything may have written them.
 */
export class StoredWorld {
  private readonly players = new Map<string, JGDoc<"jgPlayerProfiles"> | null>();
  private readonly chunks = new Map<string, JGDoc<"jgWorldChunks"> | null>();
  private joiner: string | undefined;

  /** Without `server`, the world is new, and its first plan makes it. */
  constructor(
    private readonly ctx: JGQueryCtx,
    private readonly address: WorldAddress,
    private readonly server: ServerDoc | null,
  ) {}

  /** Players whose row another world holds are left out, but for `joiner`, who brings theirs along. */
  async load({ players, chunkKeys }: CommandScope, joiner?: string): Promise<GameRuntimeSnapshot> {
    const { ctx, address, server } = this;
    const { gameId, serverId, version: gameVersion = 1 } = address;
    this.joiner = joiner;
    const own = server && {
      revision: server.revision,
      server: await loadRow<RuntimeServerRow>(ctx, address, "server", server),
    };
    const snapshot = { ...createRuntimeSnapshot({ gameId, serverId, ...own }), gameVersion };
    for (const userId of new Set([...(joiner === undefined ? [] : [joiner]), ...(players ?? (await this.members()))])) {
      const doc = await this.player(userId);
      if (!doc || (userId !== joiner && doc.heldBy !== escapeText(serverId))) continue;
      const row = await loadRow<RuntimePlayerRow>(ctx, address, "player", doc);
      setOwn(snapshot.players, userId, userId === joiner ? { ...row, session: {} } : row);
    }
    for (const chunkKey of new Set(chunkKeys ?? (await this.chunkKeys()))) {
      const doc = await this.chunk(chunkKey);
      if (doc) setOwn(snapshot.chunks, chunkKey, await loadRow(ctx, address, "chunk", doc));
    }
    return snapshot;
  }

  /** The writes that store a snapshot's dirty rows. Those that are as stored already are left out. */
  async plan(snapshot: GameRuntimeSnapshot, updatedAt: number): Promise<RowWrite[]> {
    const { address, server } = this;
    const gameVersion = address.version === 1 ? undefined : address.version;
    const [gameId, serverId] = [escapeText(address.gameId), escapeText(address.serverId)];
    const writes: RowWrite[] = [];
    if (!server || snapshot.dirty.server) {
      const { increments, session } = drainPendingLeaderboardIncrements(snapshot.server.session);
      const revision = Math.max(snapshot.revision, (server?.revision ?? 0) + 1);
      const value = { ...snapshot.server, session };
      const fields = { gameId, serverId, revision, gameVersion, updatedAt };
      writes.push(...rowWrite("jgGameServers", "The world's own row", server, value, fields));
      const scores = await prepareScores(this.ctx, address.gameId, increments, address.serverId);
      if (scores.length > 0) writes.push({ smallDocuments: 2 * scores.length, run: (ctx) => writeScores(ctx, scores) });
    }
    for (const userId of snapshot.dirty.players) {
      const row = getOwn(snapshot.players, userId);
      if (!row) continue;
      const doc = await this.player(userId);
      const fields = {
        gameId,
        userId: escapeText(userId),
        keptIn: keptInOf(address),
        heldBy: serverId,
        gameVersion,
        updatedAt,
      };
      const label = `The row of the player ${JSON.stringify(userId)}`;
      if (doc && doc.heldBy !== serverId && userId !== this.joiner) {
        throw new Error(`${label} is held by another world. Change it through that one.`);
      }
      writes.push(...rowWrite("jgPlayerProfiles", label, doc, row, fields, doc?.heldBy !== serverId));
    }
    for (const chunkKey of snapshot.dirty.chunks) {
      // A longer key can come only from work on the whole world, and no scope could name it.
      if (chunkKey.length > MAX_CHUNK_KEY_LENGTH) {
        throw new LimitError({
          reason: "row-too-large",
          detail: `A chunk's key may have ${MAX_CHUNK_KEY_LENGTH} characters.`,
        });
      }
      const doc = server && (await this.chunk(chunkKey));
      const fields = { serverId, chunkKey: escapeText(chunkKey), gameVersion, updatedAt };
      const label = `The chunk ${JSON.stringify(chunkKey)}`;
      writes.push(...rowWrite("jgWorldChunks", label, doc, getOwn(snapshot.chunks, chunkKey), fields));
    }
    return writes;
  }

  /** Stores a snapshot's dirty rows, and gives whether any differed. If they do not fit, it throws before it writes. */
  async store(ctx: JGMutationCtx, snapshot: GameRuntimeSnapshot, updatedAt = Date.now()): Promise<boolean> {
    const writes = await this.plan(snapshot, updatedAt);
    await requireRoomToStore(ctx, writes);
    await runWrites(ctx, writes);
    return writes.length > 0;
  }

  private async members(): Promise<string[]> {
    const userIds: string[] = [];
    for await (const { userId } of playersOf(this.ctx, this.address.serverId)) {
      userIds.push(unescapeText(userId));
      await requireRoom(this.ctx, { ...ONE_MORE, databaseQueries: userIds.length });
    }
    return userIds;
  }

  private async chunkKeys(): Promise<string[]> {
    await requireRoom(this.ctx, ONE_MORE);
    for await (const doc of chunksOf(this.ctx, this.address.serverId)) {
      this.chunks.set(unescapeText(doc.chunkKey), doc);
      await requireRoom(this.ctx, ONE_MORE);
    }
    return [...this.chunks.keys()];
  }

  private player(userId: string): Promise<JGDoc<"jgPlayerProfiles"> | null> {
    return this.recall(this.players, userId, () => findPlayer(this.ctx, this.address, userId));
  }

  private chunk(chunkKey: string): Promise<JGDoc<"jgWorldChunks"> | null> {
    return this.recall(this.chunks, chunkKey, () => findChunk(this.ctx, this.address.serverId, chunkKey));
  }

  private async recall<T>(known: Map<string, T | null>, key: string, find: () => Promise<T | null>): Promise<T | null> {
    if (!known.has(key)) {
      await requireRoom(this.ctx, ONE_MORE);
      known.set(key, await find());
    }
    return known.get(key) ?? null;
  }
}
