import type { SessionListing, WsBackend } from "@jgengine/core/host";
import {
  checkNumber,
  checkOptions,
  checkString,
  faultOfFilter,
  joinRefused,
  refuse,
  requireOk,
  UNKNOWN_CODE,
} from "@jgengine/core/internal";
import type { ChatSync, LeaderboardReads, PoseSyncTuning, PresenceSync } from "@jgengine/core/multiplayer";
import type { PresenceResidentRow, PresenceTransport } from "@jgengine/core/multiplayer/presenceContract";
import { createConvexChatSync } from "../social/chat/createConvexChatSync.js";
import {
  type ConvexLeaderboardReads,
  createConvexLeaderboardReads,
  createConvexLeaderboards,
} from "../social/leaderboards/createConvexLeaderboardReads.js";
import { createConvexPresenceSync } from "../social/presence/createConvexPresenceSync.js";
import {
  type ConvexPresenceFunctions,
  createConvexPresenceTransport,
} from "../social/presence/createConvexPresenceTransport.js";
import { escapeText } from "../storage/escapeText.js";
import { packValue } from "../storage/packValue.js";
import { type ConvexGameApi, defaultConvexGameApi } from "./convexGameApi.js";
import type { ConvexGameClient } from "./convexGameClient.js";
import { ConvexSeats } from "./convexSeats.js";
import { createConvexFeedWrites, createConvexGameFeeds } from "./createConvexGameFeeds.js";
import { transportOf } from "./createConvexGameTransport.js";
import { PackedCalls } from "./packedCalls.js";

/** Configures `createConvexBackend`. */
export type ConvexBackendOptions<
  TRawPresenceRow extends PresenceResidentRow = PresenceResidentRow,
  TPresenceRow = unknown,
> = {
  /** A `ConvexReactClient`, which stays yours to sign in and to close. */
  client: ConvexGameClient;
  gameId: string;
  /** Counts only where the functions' `auth` is `anonymous` and the client is not signed in. */
  userId?: string;
  /** Defaults to `defaultConvexGameApi()`. */
  api?: ConvexGameApi;
  /** How often `presenceSync` sends a pose. */
  poseTuning?: Partial<PoseSyncTuning>;
  /** For a game that keeps presence in functions of its own. */
  presence?: { functions: ConvexPresenceFunctions; mapRow(row: TRawPresenceRow): TPresenceRow };
};

/** A client of command worlds on Convex. What it shares with `WsBackend` means the same. */
export type ConvexBackend<TPresenceRow = unknown, TPresenceLocation = unknown, TGameId extends string = string> = Pick<
  WsBackend,
  "transport" | "feeds" | "pushFeedEntry" | "browse" | "joinByCode" | "userId"
> & {
  readonly presenceSync: PresenceSync;
  /** Only with the option `presence`. */
  readonly presence?: PresenceTransport<TPresenceRow, TPresenceLocation, TGameId>;
  chatSyncFor(serverId: string): ChatSync;
  /** Read once, as on any host. */
  readonly leaderboards: LeaderboardReads;
  /** As live queries. */
  readonly leaderboard: ConvexLeaderboardReads;
  /** Leaves every world. The Convex client stays open. */
  close(): void;
};

/**
 * All the clients of the engine's functions in one, for `useServerSession`.
 * @capability Play a command world that is hosted on Convex
 */
export function createConvexBackend<
  TRawPresenceRow extends PresenceResidentRow = PresenceResidentRow,
  TPresenceRow = unknown,
  TPresenceLocation = unknown,
  TGameId extends string = string,
>(
  options: ConvexBackendOptions<TRawPresenceRow, TPresenceRow>,
): ConvexBackend<TPresenceRow, TPresenceLocation, TGameId> {
  checkOptions("createConvexBackend", options, ["client", "gameId", "userId", "api", "poseTuning", "presence"]);
  const { client, userId, presence, api = defaultConvexGameApi() } = options;
  const config = { gameId: checkString("gameId", options.gameId), userId };
  const seats = new ConvexSeats(client, api.runtime, config);
  return {
    transport: transportOf(seats, config),
    feeds: createConvexGameFeeds(client, api, config),
    ...createConvexFeedWrites(client, api, config),
    presenceSync: createConvexPresenceSync(client, api, config, options.poseTuning),
    ...(presence && { presence: createConvexPresenceTransport(presence.functions, presence.mapRow) }),
    chatSyncFor: (serverId) => createConvexChatSync(client, api, config, serverId),
    leaderboards: createConvexLeaderboards(client, api, config),
    leaderboard: createConvexLeaderboardReads(api, config),
    async browse(request) {
      checkOptions("browse", request, ["gameId", "filter", "limit"]);
      const { gameId, filter = {}, limit } = request;
      const fault = faultOfFilter(filter);
      if (fault) throw new TypeError(`Bad ${fault}.`);
      checkNumber("limit", limit ?? 0, 0);
      const args = { gameId: escapeText(gameId), packedFilter: packValue(filter), limit };
      const listings = await new PackedCalls(client, config).ask(api.runtime.browseServers, args);
      return requireOk<{ listings: SessionListing[] }>(
        "Browsing",
        listings ? { ok: true, listings } : refuse("unauthorized"),
      ).listings;
    },
    async joinByCode(request) {
      checkOptions("joinByCode", request, ["gameId", "code", "role", "version"]);
      const joined = await seats.join({ ...request, code: checkString("code", request.code) });
      if (joined.ok) return joined;
      return joined.reason === UNKNOWN_CODE.reason ? null : joinRefused(joined);
    },
    get userId() {
      return seats.userId;
    },
    close: () => seats.close(),
  };
}
