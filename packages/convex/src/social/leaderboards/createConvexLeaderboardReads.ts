import { checkOptions } from "@jgengine/core/internal";
import type { LeaderboardReads } from "@jgengine/core/multiplayer";
import type { LeaderboardEntry } from "@jgengine/core/runtime/hostPersistence";
import { type ConvexGameClient, type ConvexGameTransportConfig, claimOf } from "../../client/convexGameClient.js";
import { unescapeText } from "../../storage/escapeText.js";
import { readOnce } from "../readOnce.js";
import type { ConvexSocialApi, LeaderboardTopArgs, ProfileTotal } from "../socialApi.js";
import { escapeFields, unescapeFields } from "../texts.js";

type Api = Pick<ConvexSocialApi, "leaderboard">;

/** Each gives a query and its arguments, for `useQuery` or `watchConvexQuery`, and `toView` to read its result. */
export interface ConvexLeaderboardReads {
  /** Highest first, and at most 100. */
  getTop(board: Omit<LeaderboardTopArgs, "gameId" | "externalId">): {
    query: Api["leaderboard"]["getTop"];
    args: LeaderboardTopArgs;
    toView(result: LeaderboardEntry[]): LeaderboardEntry[];
  };
  /** This user's totals of the scope `profile`, by stat. */
  getProfile(): {
    query: Api["leaderboard"]["getProfile"];
    args: { gameId: string; externalId?: string };
    toView(result: ProfileTotal[]): Record<string, number>;
  };
}

/**
 * A game's leaderboards as live queries.
 * @capability Follow a leaderboard on Convex
 */
export function createConvexLeaderboardReads(api: Api, config: ConvexGameTransportConfig): ConvexLeaderboardReads {
  const inGame = { ...escapeFields({ gameId: config.gameId }), ...claimOf(config) };
  return {
    getTop(board) {
      checkOptions("getTop", board, ["serverId", "stat", "scope", "limit"]);
      const args = { ...escapeFields(board), ...inGame };
      return { query: api.leaderboard.getTop, args, toView: (entries) => entries.map(unescapeFields) };
    },
    getProfile: () => ({
      query: api.leaderboard.getProfile,
      args: inGame,
      toView: (totals) => Object.fromEntries(totals.map(({ stat, value }) => [unescapeText(stat), value])),
    }),
  };
}

/** A backend's `leaderboards`, which `useLeaderboard` polls on any host. */
export function createConvexLeaderboards(
  client: ConvexGameClient,
  api: Api,
  config: ConvexGameTransportConfig,
): LeaderboardReads {
  const reads = createConvexLeaderboardReads(api, config);
  return {
    async getTop(board) {
      const { query, args, toView } = reads.getTop({ ...board, scope: board.scope ?? "global" });
      return toView(await readOnce(client, query, args));
    },
    async getProfile() {
      const { query, args, toView } = reads.getProfile();
      return toView(await readOnce(client, query, args));
    },
  };
}
