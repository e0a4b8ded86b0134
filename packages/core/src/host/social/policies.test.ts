import { describe, expect, test } from "bun:test";
import { FEED_RING_LIMIT } from "../../entries/hostPersistence.js";
import { checkChannelId, checkChatBody, resolveChatRules } from "./chat/chatPolicy.js";
import { checkFeedEntry, createFeedWriteGate, trimFeedEntries } from "./feeds/feedPolicy.js";

describe("chat", () => {
  test.each([
    "<img src=x onerror=alert(1)>",
    "a &amp; b",
    "'; drop table--",
    "👩‍👩‍👧 ❤️",
    "مرحبا\u200f",
    "می\u200cخواهم",
  ])("%j is kept as it was typed", (text) =>
    expect(checkChatBody(` ${text}\n`, 500)).toEqual({ ok: true, body: text }),
  );

  test.each([
    ["", "empty-message"],
    [" \u200b\u3164 ", "empty-message"],
    [7, "empty-message"],
    ["a\nb", "invalid-characters"],
    ["a\0", "invalid-characters"],
    ["\u001b[2J", "invalid-characters"],
    ["a\u202eb", "invalid-characters"],
    ["a\ud83d", "invalid-characters"],
    ["abcdef", "message-too-long"],
  ])("%j is refused as %s", (text, reason) => expect(checkChatBody(text, 5)).toMatchObject({ ok: false, reason }));

  test("length counts an emoji as one", () => {
    expect([5, 6].map((count) => checkChatBody("😀".repeat(count), 5).ok)).toEqual([true, false]);
  });

  test("a channel's id is short and printable", () => {
    const ids = ["__proto__", "team:1", "", "x".repeat(65), "a\n", null];
    expect(ids.map((id) => checkChannelId(id) === null)).toEqual([true, true, false, false, false, false]);
  });

  test("a wrong option throws with its name", () => {
    expect(() => resolveChatRules({ histryLimit: 1 })).toThrow('"historyLimit"');
    expect(() => resolveChatRules({ historyLimit: 0 })).toThrow("chat.historyLimit");
    expect(() => resolveChatRules({ channels: "global" })).toThrow("chat.channels");
    expect(() => resolveChatRules({ channels: [], maxChannels: 1 })).toThrow("not both");
  });
});

describe("feeds", () => {
  test("a gate allows only what it lists, and by default nothing", () => {
    expect(["kill", "kil", "constructor"].map(createFeedWriteGate(["kill"]).allows)).toEqual([true, false, false]);
    expect(createFeedWriteGate().allows("kill")).toBe(false);
    expect(() => createFeedWriteGate("kill")).toThrow("a list of names");
  });

  test("trimming keeps the newest", () => {
    expect([0, 2, 9].map((limit) => trimFeedEntries([1, 2, 3], limit))).toEqual([[], [2, 3], [1, 2, 3]]);
    expect(trimFeedEntries(Array.from({ length: 25 }, (_, at) => at))[0]).toBe(25 - FEED_RING_LIMIT);
  });

  test("an entry is plain and small", () => {
    const deep = JSON.parse("[".repeat(70) + "]".repeat(70));
    const reasons = [null, undefined, { at: NaN }, new Date(0), deep, "é".repeat(2048)].map(
      (entry) => checkFeedEntry(entry).reason,
    );
    expect(reasons).toEqual([undefined, ...Array(4).fill("invalid-entry"), "entry-too-large"]);
  });
});
