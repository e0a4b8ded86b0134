import { FEED_RING_LIMIT, LEADERBOARD_TOP_LIMIT } from "../../persist/records/hostPersistence.js";
import type { LeaderboardEntry, LeaderboardScope } from "../../persist/records/hostRecords.js";
import { expectSame } from "../expectations.js";
import { points, type RecordsCheck } from "./recordsTrial.js";

const range = (from: number, to: number): number[] => Array.from({ length: to - from }, (_, n) => from + n);
const namesOf = (entries: readonly LeaderboardEntry[]): string[] => entries.map(({ userId }) => userId);

/** How feeds and leaderboards are kept. */
export const SOCIAL_CHECKS: Record<string, RecordsCheck> = {
  async "a feed keeps its newest entries, oldest first"(records, trial) {
    const { serverId, otherId } = trial;
    const feed = { serverId, action: "kills" };
    await records.appendFeed({ serverId, action: "chat", entry: null });
    await records.appendFeed({ serverId: otherId, action: "kills", entry: "elsewhere" });
    for (const entry of range(0, FEED_RING_LIMIT + 2)) {
      const expected = range(0, entry + 1).slice(-FEED_RING_LIMIT);
      expectSame("appendFeed()", await records.appendFeed({ ...feed, entry }), expected);
    }
    expectSame(
      "With a higher limit, appendFeed()",
      await records.appendFeed({ ...feed, entry: 22, limit: 50 }),
      range(2, 23),
    );
    expectSame(
      "With a lower limit, appendFeed()",
      await records.appendFeed({ ...feed, entry: 23, limit: 2 }),
      [22, 23],
    );
    await trial.expectLasting(records, async (again) => {
      expectSame("loadFeed()", await again.loadFeed(feed), [22, 23]);
      expectSame("loadFeed()", await again.loadFeed({ serverId, action: "chat" }), [null]);
    });
  },

  async "entries and increments that overlap all count"(records, trial) {
    const feed = { serverId: trial.serverId, action: "chat" };
    await Promise.all(
      range(0, 10).flatMap((entry) => [
        records.appendFeed({ ...feed, entry }),
        records.applyLeaderboardIncrements(trial.gameId, [points("ann", 1)]),
      ]),
    );
    expectSame("Once sorted, loadFeed()", [...(await records.loadFeed(feed))].sort(), range(0, 10));
    expectSame("getLeaderboardTop()", await trial.top(records), [{ userId: "ann", value: 10 }]);
  },

  async "a leaderboard is highest first, and among equals whoever got there first"(records, trial) {
    const steps = [
      [points("bob", 1), points("dan", 10), points("ann", 10), points("eve", -0.5), points("fay", 9)],
      [points("cat", 4), points("cat", 6)],
      [points("bob", 9), points("dan", 0)],
    ];
    for (const step of steps) await records.applyLeaderboardIncrements(trial.gameId, step);
    await trial.expectLasting(records, async (again) => {
      const top = await trial.top(again);
      expectSame("The leaders", namesOf(top), ["dan", "ann", "cat", "bob", "fay", "eve"]);
      expectSame("The last place", top.at(-1), { userId: "eve", value: -0.5 });
    });
  },

  async "a leaderboard gives at most its limit, and follows a total that rises or falls"(records, trial) {
    const add = (...increments: [number, number][]): Promise<void> =>
      records.applyLeaderboardIncrements(
        trial.gameId,
        increments.map(([player, by]) => points(String(player), by)),
      );
    await add(...range(0, 110).map((n): [number, number] => [n, -n]));
    for (const limit of [undefined, 3, 1000]) {
      const expected = range(0, Math.min(limit ?? Infinity, LEADERBOARD_TOP_LIMIT)).map(String);
      expectSame(`With the limit ${limit}, the leaders`, namesOf(await trial.top(records, limit)), expected);
    }
    await add([0, -1000]);
    expectSame("After the first has fallen, the leaders", namesOf(await trial.top(records)), range(1, 101).map(String));
    await add([105, 1000], [2, 500]);
    expectSame("After two have risen, the leaders", namesOf(await trial.top(records, 4)), ["105", "2", "1", "3"]);
  },

  async "games, stats, scopes and worlds have totals of their own"(records, trial) {
    const { gameId, serverId, otherId } = trial;
    await records.applyLeaderboardIncrements(otherId, [points("ann", 100), points("ann", 100, { scope: "profile" })]);
    await records.applyLeaderboardIncrements(gameId, [
      points("ann", 1),
      points("ann", 2, { stat: "wins" }),
      points("ann", 3, { scope: "server", serverId }),
      points("ann", 4, { scope: "server", serverId: otherId }),
      points("ann", 0.1 + 0.2, { scope: "profile" }),
      points("ann", Number.MAX_SAFE_INTEGER, { scope: "profile", stat: "wins" }),
      points("bob", 7, { scope: "profile" }),
    ]);
    await trial.expectLasting(records, async (again) => {
      const boards: [LeaderboardScope, string, string?][] = [
        ["global", "points"],
        ["global", "wins"],
        ["server", "points", serverId],
        ["server", "points", otherId],
      ];
      for (const [n, [scope, stat, serverId]] of boards.entries()) {
        const top = await again.getLeaderboardTop({ gameId, scope, stat, serverId });
        expectSame("getLeaderboardTop()", top, [{ userId: "ann", value: n + 1 }]);
      }
      const totals = await again.getLeaderboardProfile({ gameId, userId: "ann" });
      expectSame("getLeaderboardProfile()", totals, { points: 0.1 + 0.2, wins: Number.MAX_SAFE_INTEGER });
    });
  },
};
