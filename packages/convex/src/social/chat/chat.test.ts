import { expect, test } from "bun:test";
import { ConvexProvider } from "convex/react";
import { anyApi as api } from "convex/server";
import { act, createElement } from "react";
import { mount } from "../../../../react/src/mount.fixture.js";
import { conflicts, meter } from "../../testing/meter.fixture.js";
import { follow, ODD, withFakeClock, worldOf } from "../social.fixture.js";
import { recentChatMessages, sendChatMessage } from "./chatMessages.js";
import { createChatFunctions } from "./createChatFunctions.js";
import { createConvexChatSync } from "./createConvexChatSync.js";
import { createConvexChatTransport } from "./createConvexChatTransport.js";

withFakeClock();

async function setUp(options = {}) {
  const world = await worldOf({ chat: createChatFunctions(options) });
  const chatOf = (userId, serverId = "w") =>
    createConvexChatSync(world.client(userId), api, { gameId: "game" }, serverId);
  return { ...world, chatOf };
}
const bodies = (lines) => lines.map((line) => line.body);

test("members see a channel's last lines, oldest first and as they were typed, and outsiders see none", async () => {
  const { chatOf, addMember } = await setUp({ historyLimit: 2 });
  await addMember("elsewhere", "eve");
  const [bob, eve] = ["bob", "eve"].map((id) => follow((on) => chatOf(id).subscribe("global", on)));
  for (const body of ["one", " <b>two</b> ", "\u241b0041😀"]) await chatOf("ann").send("global", body);
  await chatOf("ann").send("trade", "aside");
  expect(bodies(bob.latest)).toEqual(["<b>two</b>", "\u241b0041😀"]);
  expect(bob.latest[0]).toMatchObject({ channelId: "global", fromUserId: "ann", at: expect.closeTo(Date.now(), -1) });
  expect(eve.latest).toEqual([]);
});

test("any text works as a user or a world", async () => {
  const { client, addMember } = await setUp({ auth: "anonymous" });
  await addMember(ODD, ODD);
  const chat = createConvexChatSync(client(), api, { gameId: "game", userId: ODD }, ODD);
  const seen = follow((on) => chat.subscribe("$\u241b", on));
  await chat.send("$\u241b", "hello");
  expect(seen.latest).toMatchObject([{ fromUserId: ODD, channelId: "$\u241b" }]);
});

test.each([
  ["empty-message", "ann", "global", " "],
  ["message-too-long", "ann", "global", "x".repeat(501)],
  ["invalid-characters", "ann", "global", "\ud800"],
  ["invalid-channel", "ann", "", "hi"],
  ["unknown-channel", "ann", "trade", "hi"],
  ["spectator", "eye", "global", "hi"],
  ["not-a-member", "eve", "global", "hi"],
  ["not-a-member", undefined, "global", "hi"],
])("%s is refused, and nothing is written", async (reason, userId, channelId, body) => {
  const { chatOf, addMember } = await setUp({ channels: ["global"] });
  await addMember("w", "eye", "game", "spectator");
  const usage = await meter(() => chatOf(userId).send(channelId, body));
  expect(usage).toMatchObject({ documentsWritten: 0, result: { ok: false, reason } });
});

test("the rate limit slides, over all of a user's worlds, and two authors never conflict", async () => {
  const { chatOf, addMember, pass } = await setUp({ rateLimit: { count: 2, perMs: 1000 } });
  await addMember("other", "ann");
  const say = async (serverId) => (await chatOf("ann", serverId).send("global", "hi")).reason;
  const first = await meter(() => say("w"));
  await pass(900);
  expect([await say("other"), await say("w")]).toEqual([undefined, "rate-limited"]);
  await pass(100);
  expect([await say("w"), await say("w")]).toEqual([undefined, "rate-limited"]);
  const bobs = await meter(() => chatOf("bob").send("global", "hi"));
  expect([bobs.result, conflicts(first, bobs)]).toEqual([{ ok: true }, []]);
});

test("members make at most maxChannels, besides global", async () => {
  const { chatOf } = await setUp({ maxChannels: 1 });
  const reasons = [];
  for (const channelId of ["a", "b", "a", "global"]) reasons.push((await chatOf("ann").send(channelId, "hi")).reason);
  expect(reasons).toEqual([undefined, "too-many-channels", undefined, undefined]);
});

test("old lines are pruned in batches until none remain", async () => {
  const { t, chatOf, pass, dump, runScheduled } = await setUp({ retentionMs: 60_000 });
  for (const body of "abc") await chatOf("ann").send("global", body);
  await pass(60_010);
  await chatOf("ann").send("global", "new");
  expect(await t.mutation(api.chat.pruneChatMessages, { batchSize: 2 })).toEqual({ deleted: 2, remaining: true });
  await runScheduled();
  expect(bodies((await dump()).jgChatMessages)).toEqual(["new"]);
});

test("a game's own functions post and read under their own limits", async () => {
  const { t, pass } = await setUp();
  const line = { serverId: ODD, userId: ODD, authorName: ODD, maxBodyLength: 3, minIntervalMs: 500 };
  const say = async (body) => (await t.run((ctx) => sendChatMessage(ctx, { ...line, body }))).reason;
  expect([await say("four"), await say("one"), await say("two")]).toEqual([
    "message-too-long",
    undefined,
    "rate-limited",
  ]);
  await pass(500);
  await say("two");
  await t.run(async (ctx) => {
    const last = { serverId: ODD, userId: ODD, authorName: ODD, channelId: "global", body: "two" };
    expect(await recentChatMessages(ctx, { serverId: ODD, limit: 1 })).toMatchObject([last]);
  });
});

test("a history of the longest lines is cut short of what a transaction may read", async () => {
  const { t } = await setUp();
  const line = { serverId: "w", channelId: "global", userId: "ann", body: "x".repeat(40_000), at: 0 };
  await t.run(async (ctx) => {
    for (let serial = 1; serial <= 120; serial++) await ctx.db.insert("jgChatMessages", { ...line, serial });
  });
  const serials = await t.run(async (ctx) =>
    (await recentChatMessages(ctx, { serverId: "w", limit: 1000 })).map((doc) => doc.serial),
  );
  expect([serials.length, serials.at(-1)]).toEqual([Math.ceil((4 * 2 ** 20) / 40_100), 120]);
});

test("the transport follows a channel as a hook", async () => {
  const { reactClient, settle } = await setUp();
  const mapRow = (row) => ({ ...row, body: `${row.body}!` });
  const transport = createConvexChatTransport(api.chat, { extraArgs: { serverId: "w" }, mapRow });
  const renders = [];
  const Probe = () => void renders.push({ lines: transport.useMessages("global"), actions: transport.useActions() });
  await mount().render(createElement(ConvexProvider, { client: reactClient("ann") }, createElement(Probe)));
  await act(settle);
  const { lines, actions } = renders[0];
  expect(await act(() => actions.sendMessage({ channelId: "global", body: "hi" }))).toEqual({ ok: true });
  expect([lines, bodies(renders.at(-1).lines)]).toEqual([undefined, ["hi!"]]);
  expect(renders.at(-1).actions).toBe(actions);
});
