import { setImmediate } from "node:timers/promises";
import { memoryPersistence } from "@jgengine/core/host";
import { createWsBackend, socialOf } from "@jgengine/ws";
import { asking, hosted, NO_RATE, named, text, times, verdict } from "./probing.fixture.js";

const ANY_CHAT = { host: { chat: { rateLimit: NO_RATE } } };
const FEEDS = { host: { allowedFeedActions: ["news"] } };
const chat = (body, channelId = "global") => ({ t: "chatSend", channelId, body });
const push = (entry) => ({ t: "pushFeed", action: "news", entry });
const voice = (channelId) => ({ t: "voiceJoin", channelId });

/** Whether all that one player wrote is there for the next. */
const kept = (write, topic, listOf, options) =>
  hosted(async (count, { world, join }) => {
    await (await join("ann")).ask(...times(count, (at) => write(`${at}`)));
    const bo = await join("bo");
    await bo.ask({ t: "subscribe", ...topic });
    await world.advance(200);
    return listOf(bo.heard.findLast(({ t }) => t === "update").data).length === count || "oldest go";
  }, options);
const posing = (appearanceOf) =>
  hosted(async (count, { world, join }) => {
    const client = await join();
    client.say({ t: "pose", pose: { x: 0, y: 0, z: 0, rotationY: 0, appearance: appearanceOf(count) } });
    await world.advance(1);
    return verdict(client.status());
  });

export const SOCIAL_PROBES = {
  "A chat message": asking((length) => [chat(text(length))]),
  "A user's chat messages": asking((count) => times(count, () => chat("hi"))),
  "Chat channels beside `global`": asking((count) => times(count, (at) => chat("hi", `${at}`)), ANY_CHAT),
  "A channel's history": kept(chat, { channel: "chat", channelId: "global" }, ({ lines }) => lines, ANY_CHAT),
  "A channel's id": asking((length) => [chat("hi", text(length))]),
  "A feed's entry": asking((bytes) => [push(text(bytes - 2))], FEEDS),
  "A feed's history": kept(push, { channel: "feed", action: "news" }, (entries) => entries, FEEDS),
  "A user's feed entries": asking((count) => times(count, push), FEEDS),
  "A user's leaderboard reads": asking((count) => times(count, () => ({ t: "leaderboardProfile" }))),
  async "Places of a leaderboard"(limit) {
    const records = memoryPersistence();
    const board = { stat: "gold", scope: "global" };
    await records.applyLeaderboardIncrements(
      "g",
      times(limit, (by) => ({ ...board, userId: `${by}`, by: by + 1 })),
    );
    return (await records.getLeaderboardTop({ gameId: "g", ...board, limit })).length === limit || "best";
  },
  "Chat and feed writes that wait": asking((count) => times(count, () => chat("hi")), ANY_CHAT),
  "A client's pending social requests": hosted(async (count, { world }) => {
    const { chatSync } = socialOf(await world.join("ann"));
    const sends = times(count, () => chatSync.send("g", "global", "hi"));
    // The client's own refusal needs no time to pass, unlike the host's.
    return verdict(await Promise.race([...sends, setImmediate({ ok: true })]));
  }),
  "A pose's appearance tags": posing((count) => named(count, 1)),
  "An appearance tag, and its name": posing((length) => ({ hat: text(length) })),
  "Members of a voice channel": hosted(async (count, { join }) =>
    verdict(...(await Promise.all(times(count, async (at) => (await join(`${at}`)).ask(voice("all")))))),
  ),
  "A player's voice channels": asking((count) => times(count).map(voice)),
  "A voice signal, as JSON": hosted(async (length, { world, join }) => {
    const ann = await join();
    await ann.ask(voice("all"), { t: "subscribe", channel: "voice", channelId: "all" });
    await world.advance(200);
    const [{ sessionId: to }] = ann.heard.findLast(({ t }) => t === "update").data.participants;
    return verdict(await ann.ask({ t: "voiceSignal", channelId: "all", to, signal: text(length - 2) }));
  }),
  // A pose that is given before a join is sent after it. The world that is in use counts for nothing, and is kept.
  "Unused worlds that a client keeps": hosted(async (count, { world, join }) => {
    const { pipe } = world.createLink();
    const backend = createWsBackend({ pipe, userId: "ann", scheduler: world.clock });
    const [views, pose] = [[], { x: 1, y: 0, z: 0, rotationY: 0 }];
    backend.feeds.subscribeServer("followed", (view) => views.push(view));
    for (const serverId of ["g", ...times(count - 1)]) backend.presenceSync.syncPose(serverId, pose);
    for (const serverId of ["g", "followed"]) await world.wait(backend.transport.joinServer({ gameId: "g", serverId }));
    const bo = await join("bo");
    await bo.ask({ t: "subscribe", channel: "presence" });
    await world.advance(500);
    backend.close();
    const isPosed = bo.heard.some(({ data }) => data?.rows?.some(({ userId }) => userId === "ann"));
    return views.some(Boolean) && (isPosed || "forgotten");
  }),
  "Unsent signals from a peer to another": hosted(async (length, { world, join }) => {
    const ann = await join();
    await ann.ask(voice("all"), { t: "subscribe", channel: "voice", channelId: "all" });
    await world.advance(200);
    const [{ sessionId: to }] = ann.heard.findLast(({ t }) => t === "update").data.participants;
    await ann.ask({ t: "unsubscribe", channel: "voice", channelId: "all" });
    const signals = times(4, (at) => text(Math.floor((length + at) / 4) - to.length - 2));
    return verdict(await ann.ask(...signals.map((signal) => ({ t: "voiceSignal", channelId: "all", to, signal }))));
  }),
};
