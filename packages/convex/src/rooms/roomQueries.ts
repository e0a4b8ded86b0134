import type {
  GameRuntimePlayerView,
  GameRuntimeServerView,
  MatchFilter,
  RoomView,
  SessionListing,
} from "@jgengine/core/host";
import { faultOfFilter, listingOf, roomViewOf } from "@jgengine/core/internal";
import { browseSessions, type GameRuntimeFeedView } from "@jgengine/core/multiplayer";
import { OPEN_SERVER_LISTING_LIMIT, OPEN_SERVER_LISTING_MAX } from "@jgengine/core/runtime/hostPersistence";
import type { RuntimeChunkRow, RuntimeServerRow } from "@jgengine/core/runtime/snapshot";
import type { RegisteredQuery } from "convex/server";
import { ConvexError, v } from "convex/values";
import { resolveUserId } from "../identity.js";
import { escapeText, unescapeText } from "../storage/escapeText.js";
import { query } from "../tables/functionBuilders.js";
import type { JGQueryCtx } from "../tables/jgengineTables.js";
import { findCaller, findMember, hasSeat } from "./findMember.js";
import { findRecord } from "./memberRecord.js";
import { callerArgs, packedArg, readArg, seatArgs, worldArgs } from "./roomArgs.js";
import { findRoom, listedRooms } from "./roomDocs.js";
import { readFeed } from "./roomFeeds.js";
import type { RoomHost } from "./roomHost.js";
import {
  answer,
  type BrowseArgs,
  type CallerArgs,
  MAX_CHUNKS_PER_QUERY,
  type SeatArgs,
  type SeatStatus,
  type WorldArgs,
} from "./roomWire.js";
import { findChunk, findPlayer, findServer, loadRow, playersOf } from "./worldDocs.js";

/** How many of the fullest rooms a filter is tried on. */
const MAX_ROOMS_BROWSED = 1000;

/** The queries of command worlds. Each gives null to a caller who is unknown, or is no member of the world named. */
export interface GameServerQueries {
  /** The world's own row. Of a shared world's members it lists only the caller. */
  getServer: RegisteredQuery<"public", WorldArgs, Promise<GameRuntimeServerView<RuntimeServerRow> | null>>;
  /** The room's status, size and attributes. No command makes it run again. */
  getServerCapacity: RegisteredQuery<"public", WorldArgs, Promise<RoomView | null>>;
  /** The caller's own row in a world, or with only `gameId`, their profile. */
  getPlayerProfile: RegisteredQuery<
    "public",
    CallerArgs & { serverId?: string; gameId?: string },
    Promise<GameRuntimePlayerView | null>
  >;
  /** Those of the chunks that exist. More than `MAX_CHUNKS_PER_QUERY` keys throw. */
  getChunks: RegisteredQuery<"public", WorldArgs & { chunkKeys: string[] }, Promise<RuntimeChunkRow[] | null>>;
  getFeed: RegisteredQuery<"public", WorldArgs & { action: string }, Promise<GameRuntimeFeedView | null>>;
  /** Whether the caller has a seat in the world, and if not, why. */
  getMembership: RegisteredQuery<"public", SeatArgs, Promise<SeatStatus | null>>;
  /** A game's public rooms without their codes, the fullest first: 20 by default, and 100 at most. */
  browseServers: RegisteredQuery<"public", BrowseArgs, Promise<SessionListing[] | null>>;
}

export function createRoomQueries(host: RoomHost): GameServerQueries {
  async function visit(ctx: JGQueryCtx, args: WorldArgs) {
    const member = await findCaller(ctx, host.auth, args);
    const game = member && host.gameOf(member.gameId);
    const room = game && (await findRoom(ctx, member.serverId));
    return room ? { ...game, member, room } : null;
  }

  return {
    getServer: query({
      args: worldArgs,
      async handler(ctx, args) {
        const found = await visit(ctx, args);
        const server = found && (await findServer(ctx, found.room.serverId));
        if (!server) return answer(args, null);
        const { serverId, gameId, memberCount } = found.room;
        const memberUserIds: string[] = [];
        if (found.rules.topology === "rooms") {
          for await (const { userId } of playersOf(ctx, serverId)) memberUserIds.push(unescapeText(userId));
        } else if (found.member.role === "player") memberUserIds.push(found.member.userId);
        const { revision, updatedAt } = server;
        const serverState = await loadRow<RuntimeServerRow>(ctx, found.runtime, "server", server);
        return answer(args, { serverId, gameId, revision, memberUserIds, memberCount, serverState, updatedAt });
      },
    }),

    getServerCapacity: query({
      args: worldArgs,
      async handler(ctx, args) {
        const found = await visit(ctx, args);
        return answer(args, found && roomViewOf(found.room, found.room.memberCount, found.rules));
      },
    }),

    getPlayerProfile: query({
      args: { ...callerArgs, serverId: v.optional(v.string()), gameId: v.optional(v.string()) },
      handler: async (ctx, args) => answer(args, await playerView(ctx, host, args)),
    }),

    getChunks: query({
      args: { ...worldArgs, chunkKeys: v.array(v.string()) },
      async handler(ctx, args) {
        if (args.chunkKeys.length > MAX_CHUNKS_PER_QUERY) {
          throw new ConvexError(`getChunks takes at most ${MAX_CHUNKS_PER_QUERY} keys.`);
        }
        const member = await findCaller(ctx, host.auth, args);
        const game = member && host.gameOf(member.gameId);
        if (!game) return answer(args, null);
        const chunks: RuntimeChunkRow[] = [];
        for (const chunkKey of new Set(args.chunkKeys.map(unescapeText))) {
          const doc = await findChunk(ctx, member.serverId, chunkKey);
          if (doc) chunks.push(await loadRow(ctx, game.runtime, "chunk", doc));
        }
        return answer(args, chunks);
      },
    }),

    getFeed: query({
      args: { ...worldArgs, action: v.string() },
      async handler(ctx, args) {
        const member = await findCaller(ctx, host.auth, args);
        const action = unescapeText(args.action);
        return answer(args, member && { action, entries: await readFeed(ctx, host, member.serverId, action) });
      },
    }),

    getMembership: query({
      args: seatArgs,
      async handler(ctx, args) {
        const userId = await resolveUserId(ctx, host.auth, args.externalId);
        if (userId === null) return answer(args, null);
        const serverId = unescapeText(args.serverId);
        const member = await findMember(ctx, serverId, userId);
        if (member) return answer<SeatStatus>(args, hasSeat(member, args.client) ? "joined" : "displaced");
        const record = await findRecord(ctx, { serverId, userId });
        return answer(args, (record?.endedBy ?? "not-a-member") as SeatStatus);
      },
    }),

    browseServers: query({
      args: {
        ...callerArgs,
        gameId: v.string(),
        filter: v.optional(v.any()),
        packedFilter: packedArg,
        limit: v.optional(v.number()),
      },
      handler: async (ctx, args) => answer(args, await browse(ctx, host, args)),
    }),
  };
}

async function playerView(
  ctx: JGQueryCtx,
  host: RoomHost,
  args: CallerArgs & { serverId?: string; gameId?: string },
): Promise<GameRuntimePlayerView | null> {
  const userId = await resolveUserId(ctx, host.auth, args.externalId);
  if (userId === null) return null;
  const member = args.serverId === undefined ? undefined : await findMember(ctx, unescapeText(args.serverId), userId);
  if (member === null || member?.role === "spectator") return null;
  const gameId = member?.gameId ?? unescapeText(args.gameId ?? "");
  const runtime = host.gameOf(gameId)?.runtime;
  const doc = runtime && (await findPlayer(ctx, { ...runtime, serverId: member?.serverId ?? "" }, userId));
  if (!doc) return null;
  return { userId, gameId, playerState: await loadRow(ctx, runtime, "player", doc), updatedAt: doc.updatedAt };
}

async function browse(ctx: JGQueryCtx, host: RoomHost, args: BrowseArgs): Promise<SessionListing[] | null> {
  if ((await resolveUserId(ctx, host.auth, args.externalId)) === null) return null;
  const read = readArg("filter", args.packedFilter, args.filter ?? {});
  if (!read.ok) throw new ConvexError(escapeText(`Bad ${read.detail}.`));
  const filter = read.value as MatchFilter;
  const fault = faultOfFilter(filter);
  if (fault) throw new ConvexError(escapeText(`Bad ${fault}.`));
  const gameId = unescapeText(args.gameId);
  const rules = host.gameOf(gameId)?.rules;
  if (!rules) return [];
  const { slotsPerServer } = rules;
  const limit = Math.max(
    0,
    Math.min(Math.floor(args.limit ?? OPEN_SERVER_LISTING_LIMIT) || 0, OPEN_SERVER_LISTING_MAX),
  );
  const { notFull, ...others } = filter;
  const rooms = await listedRooms(ctx, gameId, {
    isClosed: filter.status === "closed",
    below: notFull ? slotsPerServer : Infinity,
    count: Object.keys(others).length === 0 ? limit : MAX_ROOMS_BROWSED,
  });
  const listings = rooms.map((room) => listingOf(gameId, { ...room, slotsPerServer, updatedAt: room.doc.updatedAt }));
  return browseSessions(listings, filter, { limit });
}
