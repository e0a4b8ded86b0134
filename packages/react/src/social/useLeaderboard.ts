import type { LeaderboardReads } from "@jgengine/core/multiplayer";
import type { LeaderboardEntry } from "@jgengine/core/runtime/hostPersistence";
import { useMemo } from "react";
import { type Polled, usePolled } from "../usePolled.js";

/**
 * The top of a leaderboard, read again every `refreshMs`, by default 5,000. Pass a backend's `leaderboards`.
 * @capability Show a leaderboard
 */
export function useLeaderboard(
  leaderboards: Pick<LeaderboardReads, "getTop"> | undefined,
  query: Parameters<LeaderboardReads["getTop"]>[0],
  refreshMs = 5000,
): Polled<readonly LeaderboardEntry[]> {
  const { serverId, stat, scope, limit } = query;
  const read = useMemo(
    () => leaderboards && (() => leaderboards.getTop({ serverId, stat, scope, limit })),
    [leaderboards, serverId, stat, scope, limit],
  );
  return usePolled(read, refreshMs);
}
