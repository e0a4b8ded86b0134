import type { Outcome } from "@jgengine/core";
import type { WorldGameHost } from "@jgengine/core/host";
import { faultOfFilter, refuse } from "@jgengine/core/internal";
import type { HostPersistence } from "@jgengine/core/runtime/hostPersistence";
import type { ReadQuery } from "./readQuery.js";

/** What reads are answered from. */
export interface ReadSources {
  readonly host: Pick<WorldGameHost, "browse" | "getLeaderboardTop" | "getLeaderboardProfile" | "view" | "playerView">;
  /** The host's own: a `createGameHost`'s `persistence`, or a world persistence's `records`. */
  readonly records: Pick<HostPersistence, "loadProfile">;
}

type Answer = Promise<Outcome<object>>;

/** One thing that can be read: by anyone, or only by the user whom it is about. */
export type ReadRoute = { readonly parameters: readonly string[] } & (
  | { forAnyone(sources: ReadSources, query: ReadQuery): Answer }
  | { forUser(sources: ReadSources, query: ReadQuery, userId: string): Answer }
);

const MEMBER = ["gameId", "serverId"];
/** The same whether the world exists or not. */
const NOT_A_MEMBER = refuse("not-a-member", "The user is not in that world at this host.");

/** The routes, by the last segment of their path. */
export const READ_ROUTES: Readonly<Record<string, ReadRoute>> = {
  rooms: {
    parameters: ["gameId", "mode", "status", "notFull", "tag", "query", "limit"],
    async forAnyone({ host }, query) {
      const filter = {
        mode: query.optional("mode"),
        status: query.choice("status", ["open", "running", "closed"] as const),
        notFull: query.choice("notFull", ["true", "false"]) === "true",
        tags: query.all("tag"),
        query: query.optional("query"),
      };
      const fault = faultOfFilter(filter);
      if (fault) return refuse("bad-request", fault);
      const found = await host.browse({ gameId: query.text("gameId"), filter, limit: query.count("limit") });
      return found.ok ? { ok: true, rooms: found.listings } : refuse(found.reason);
    },
  },
  leaderboard: {
    parameters: ["gameId", "stat", "limit"],
    forAnyone: async ({ host }, query) => ({
      ok: true,
      entries: await host.getLeaderboardTop({ ...topOf(query), scope: "global" }),
    }),
  },
  // It names who has played in a room, which may be a private one.
  "server-leaderboard": {
    parameters: [...MEMBER, "stat", "limit"],
    async forUser({ host }, query, userId) {
      const top = { ...topOf(query), serverId: query.text("serverId") };
      if (!host.view(memberOf(query, userId))) return NOT_A_MEMBER;
      return { ok: true, entries: await host.getLeaderboardTop({ ...top, scope: "server" }) };
    },
  },
  profile: {
    parameters: ["gameId"],
    async forUser({ host, records }, query, userId) {
      const owner = { gameId: query.text("gameId"), userId };
      const [profile, totals] = await Promise.all([records.loadProfile(owner), host.getLeaderboardProfile(owner)]);
      return { ok: true, userId, playerState: profile?.playerState ?? null, totals };
    },
  },
  server: {
    parameters: MEMBER,
    forUser: async ({ host }, query, userId) => viewed(host.view(memberOf(query, userId))),
  },
  player: {
    parameters: MEMBER,
    forUser: async ({ host }, query, userId) => viewed(host.playerView(memberOf(query, userId))),
  },
};

function topOf(query: ReadQuery): { gameId: string; stat: string; limit?: number } {
  return { gameId: query.text("gameId"), stat: query.text("stat"), limit: query.count("limit") };
}

function memberOf(query: ReadQuery, userId: string): { gameId: string; serverId: string; userId: string } {
  return { gameId: query.text("gameId"), serverId: query.text("serverId"), userId };
}

function viewed(view: object | null): Outcome<{ view: object }> {
  return view ? { ok: true, view } : NOT_A_MEMBER;
}
