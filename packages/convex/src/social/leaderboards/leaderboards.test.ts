import { expect, test } from "bun:test";
import { memoryPersistence } from "@jgengine/core/host";
import { anyApi as api } from "convex/server";
import { watchConvexQuery } from "../../client/convexGameClient.js";
import { conflicts, meter } from "../../testing/meter.fixture.js";
import { follow, ODD, worldOf } from "../social.fixture.js";
import { createConvexLeaderboardReads, createConvexLeaderboards } from "./createConvexLeaderboardReads.js";
import { createLeaderboardFunctions } from "./createLeaderboardFunctions.js";
import { applyLeaderboardIncrements } from "./scores.js";

async function setUp(options = {}) {
  const world = await worldOf({ leaderboard: createLeaderboardFunctions() }, ["ann", "bob"], options);
  return {
    ...world,
    add: (...increments) => world.t.run((ctx) => applyLeaderboardIncrements(ctx, "game", increments, "w")),
    boardsOf(userId) {
      const { mutation, watchQuery } = world.client(userId);
      return createConvexLeaderboards({ mutation, watchQuery }, api, { gameId: "game" });
    },
  };
}
const score = (userId, by, scope = "global", stat = ODD) => ({ userId, by, scope, stat });

test("totals and ties rank as in the records of a Node host", async () => {
  const { add, boardsOf } = await setUp();
  const records = memoryPersistence();
  const plans = [
    [score("zed", 2), score("ann", 5), score(ODD, 5), score("nil", 0)],
    [score("zed", 3), score("ann", 0), score("low", -1.5)],
    [score("bob", 1), score("cat", 5), score("bob", 4)],
  ];
  for (const plan of plans) await Promise.all([add(...plan), records.applyLeaderboardIncrements("game", plan)]);
  const top = await boardsOf("ann").getTop({ serverId: "w", stat: ODD });
  expect(top.map((entry) => entry.userId)).toEqual(["ann", ODD, "zed", "cat", "bob", "nil", "low"]);
  expect(top).toEqual(await records.getLeaderboardTop({ gameId: "game", stat: ODD, scope: "global" }));
  expect(await boardsOf("ann").getTop({ serverId: "w", stat: ODD, limit: 1 })).toEqual([{ userId: "ann", value: 5 }]);
  await expect(boardsOf("ann").getTop({ serverId: "w", stat: ODD, limit: -1 })).rejects.toThrow("whole number");
});

test("a board is for the game's players, a world's for its members, and a profile for its owner", async () => {
  const { add, boardsOf, addMember } = await setUp();
  await addMember("other", "cat");
  await addMember("third", "eve", "another game");
  await add(score("ann", 1), score("ann", 2, "server"), score("ann", 3, "profile"));
  async function seenBy(userId) {
    const top = (scope) => boardsOf(userId).getTop({ serverId: "w", stat: ODD, scope });
    return (await Promise.all(["global", "server", "profile"].map(top))).flat().map((entry) => entry.value);
  }
  expect(await Promise.all(["ann", "bob", "cat", "eve", undefined].map(seenBy))).toEqual([
    [1, 2, 3],
    [1, 2],
    [1],
    [],
    [],
  ]);
  expect(await boardsOf("ann").getProfile({ serverId: "w" })).toEqual({ [ODD]: 3 });
  expect(await boardsOf("bob").getProfile({ serverId: "w" })).toEqual({});
});

test("a live top follows the scores, and two players' scores never conflict", async () => {
  const { add, client, settle } = await setUp();
  const [anns, bobs] = [await meter(() => add(score("ann", 1))), await meter(() => add(score("bob", 2)))];
  expect(conflicts(anns, bobs)).toEqual([]);
  const reads = createConvexLeaderboardReads(api, { gameId: "game" });
  const { query, args, toView } = reads.getTop({ stat: ODD, scope: "global", limit: 1 });
  const seen = follow((on) => watchConvexQuery(client("ann"), query, args, toView, on));
  await add(score("ann", 2));
  await settle();
  expect(seen.latest).toEqual([{ userId: "ann", value: 3 }]);
});

test("increments that cannot all be stored are refused before any is written", async () => {
  const { t, dump } = await setUp({ limits: { documentsWritten: 300 } });
  const many = Array.from({ length: 200 }, (_, n) => score(`u${n}`, 1));
  await t.run(async (ctx) => {
    const add = (increments) => applyLeaderboardIncrements(ctx, "game", increments);
    await expect(add(many)).rejects.toThrow("transaction-too-large");
    await expect(add([many[0], score("ann", 1, "global", "x".repeat(1025))])).rejects.toThrow("row-too-large");
    await expect(add([many[0], score("ann", NaN)])).rejects.toThrow("increment.by");
  });
  expect((await dump()).jgLeaderboardRows).toEqual([]);
});
