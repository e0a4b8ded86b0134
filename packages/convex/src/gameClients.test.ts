import { expect, test } from "bun:test";
import {
  createConvexFeedWrites,
  createConvexGameFeeds,
  createConvexGameTransport,
  defaultConvexGameApi,
  randomConvexPlayerId,
} from "./gameClients.js";
import { deploy } from "./testing/market.fixture.js";

test("without a backend, the parts join, write to a feed and follow it until the player leaves", async () => {
  const { client, settle } = deploy({ allowedFeedActions: ["news"] });
  const parts = [client("ann"), defaultConvexGameApi(), { gameId: "market" }];
  const transport = createConvexGameTransport(...parts);
  const { serverId } = await transport.joinServer({ gameId: "market" });
  const feed = { serverId, action: "news" };
  const seen = [];
  const stop = createConvexGameFeeds(...parts).subscribeFeed(feed, ({ entries }) => seen.push(entries));
  const { pushFeedEntry } = createConvexFeedWrites(...parts);
  await pushFeedEntry({ ...feed, entry: { $by: "ann" } });
  await transport.leaveServer({ serverId });
  await settle();
  stop();
  expect(seen).toEqual([[], [{ $by: "ann" }], []]);
  await expect(pushFeedEntry({ ...feed, entry: 1 })).rejects.toMatchObject({ cause: { reason: "not-a-member" } });
});

test("each guest's id is 128 bits of its own", () => {
  const ids = Array.from({ length: 100 }, randomConvexPlayerId);
  expect(new Set(ids.filter((id) => /^[0-9a-f]{32}$/.test(id))).size).toBe(100);
});
