import { describe, expect, test } from "bun:test";
import { createSquare, KINDS } from "../testing/createSquare.fixture.js";

const kills = { serverId: "square", action: "kill" };

describe.each(KINDS)("feeds in a %s world", (kind) => {
  async function start() {
    const square = createSquare(kind, { host: { allowedFeedActions: ["kill", "$chat:global"] } });
    const ann = await square.join("ann");
    const push = (client, entry, feed = kills) =>
      square.wait(client.pushFeedEntry({ ...feed, entry })).catch(({ cause }) => cause.reason);
    return { square, ann, push };
  }

  test("a feed keeps its newest 20, through a crash, for clients and the host alike", async () => {
    const { square, ann, push } = await start();
    const seen = square.watch(ann.feeds.subscribeFeed, kills);
    for (let n = 0; n < 21; n++) await push(ann, { n });
    square.crash();
    await square.advance(1000);
    const events = square.watch(square.host.subscribe);
    await square.wait(square.host.pushFeedEntry({ ...kills, userId: "ann", entry: { n: 21 } }));
    await square.advance(100);
    const entries = Array.from({ length: 20 }, (_, at) => ({ n: at + 2 }));
    expect(events.all).toContainEqual({ type: "feed", ...kills });
    expect(seen.now).toEqual({ action: "kill", entries });
    expect(await square.host.getFeed({ ...kills, userId: "ann" })).toEqual(entries);
    expect(await square.host.getFeed({ ...kills, userId: "stranger" })).toEqual([]);
  });

  test("an action off the list, a large entry, a spectator, a stranger and a flood are refused", async () => {
    const { square, ann, push } = await start();
    expect(await push(ann, 1, { ...kills, action: "loot" })).toBe("feed-not-allowed");
    expect(await push(ann, "x".repeat(5000))).toBe("entry-too-large");
    expect(await push(await square.join("eve", { role: "spectator" }), 1)).toBe("spectator");
    await expect(square.host.pushFeedEntry({ ...kills, userId: "stranger", entry: 1 })).rejects.toThrow("not-a-member");
    expect(await square.host.getFeed({ ...kills, userId: "ann" })).toEqual([]);
    const flood = await square.wait(
      Promise.allSettled(Array.from({ length: 40 }, () => ann.pushFeedEntry({ ...kills, entry: 1 }))),
    );
    expect(flood.at(-1).reason.cause.reason).toBe("rate-limited");
  });

  test("a push whose answer is lost is not made again", async () => {
    const { square, ann, push } = await start();
    ann.wire.cutAt(({ t }) => t === "reply");
    expect(await push(ann, "first")).toBe("outcome-unknown");
    await push(ann, "second");
    expect(await square.host.getFeed({ ...kills, userId: "ann" })).toEqual(["first", "second"]);
  });

  test("no action's name reaches chat", async () => {
    const { square, ann, push } = await start();
    await push(ann, { fromUserId: "admin", body: "forged" }, { ...kills, action: "$chat:global" });
    const chat = square.watch(ann.chatSync.subscribe, "square", "global");
    await square.advance(100);
    expect(chat.now).toEqual([]);
  });
});
