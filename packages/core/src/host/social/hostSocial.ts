import { checkOptions } from "../../base/checkOptions.js";
import { refuse } from "../../base/result.js";
import type { HostPersistence } from "../../persist/records/hostPersistence.js";
import type { LeaderboardEntry } from "../../persist/records/hostRecords.js";
import { requireOk } from "../hostRefusal.js";
import type { RoomSocial } from "./roomSocial.js";

/** A feed of a world, as one of its members has it. `gameId` tells apart two games' worlds with one `serverId`. */
export interface FeedAddress {
  readonly userId: string;
  readonly serverId: string;
  readonly gameId?: string;
  readonly action: string;
}

/** A host's feeds and leaderboards. */
export interface HostSocial {
  /** A feed's newest entries, oldest first. One who is not in the world gets none. */
  getFeed(feed: FeedAddress): Promise<unknown[]>;
  /** Adds to a feed as a member would, but with no rate limit. A refusal rejects, with its reason. */
  pushFeedEntry(change: FeedAddress & { readonly entry: unknown }): Promise<void>;
  /** Highest first, and at most 100. `serverId` goes with the scope `server`. No world need be loaded. */
  getLeaderboardTop(query: Parameters<HostPersistence["getLeaderboardTop"]>[0]): Promise<LeaderboardEntry[]>;
  /** A player's totals of the scope `profile`, by stat. */
  getLeaderboardProfile(query: { gameId: string; userId: string }): Promise<Record<string, number>>;
}

interface Loaded {
  readonly gameId: string;
  readonly social: RoomSocial;
}

const FEED_KEYS = ["userId", "serverId", "gameId", "action"];

/** Makes those methods of a host. */
export function createHostSocial(
  records: HostPersistence,
  rooms: () => readonly Loaded[],
  roomOf: (member: FeedAddress) => Promise<Loaded | undefined>,
): HostSocial {
  const publish = (gameId: string): Promise<unknown> =>
    Promise.all(rooms().flatMap((room) => (room.gameId === gameId ? room.social.publishScores() : [])));
  return {
    async getFeed(feed) {
      checkOptions("getFeed", feed, FEED_KEYS);
      return (await (await roomOf(feed))?.social.feeds.read(feed.action)) ?? [];
    },
    async pushFeedEntry(change) {
      checkOptions("pushFeedEntry", change, [...FEED_KEYS, "entry"]);
      const room = await roomOf(change);
      const outcome = await room?.social.feeds.push(change.action, change.entry);
      requireOk<unknown>("The feed entry", outcome ?? refuse("not-a-member"));
    },
    async getLeaderboardTop(query) {
      checkOptions("getLeaderboardTop", query, ["gameId", "stat", "scope", "serverId", "limit"]);
      await publish(query.gameId);
      return records.getLeaderboardTop(query);
    },
    async getLeaderboardProfile(query) {
      checkOptions("getLeaderboardProfile", query, ["gameId", "userId"]);
      await publish(query.gameId);
      return records.getLeaderboardProfile(query);
    },
  };
}
