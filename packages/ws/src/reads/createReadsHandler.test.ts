import { expect, onTestFinished, test } from "bun:test";
import { createGameRuntime } from "@jgengine/core/runtime/gameRuntime";
import { addToLeaderboard, updatePlayer } from "@jgengine/core/runtime/snapshot";
import { memoryPersistence } from "../entries/host.js";
import { createGameHost, createReadsHandler } from "../index.js";

const gameId = "cards & ../dice?";
const CODE = "SECRETCODE99";
const runtime = createGameRuntime({
  gameId,
  save: { auto: "5s", scope: "player+chunks" },
  commands: {
    win: {
      apply: (snapshot, hand, userId) =>
        ["global", "server", "profile"].reduce(
          (next, scope) => addToLeaderboard(next, { userId, stat: "wins", scope, by: hand.length }),
          updatePlayer(snapshot, userId, (row) => ({ ...row, flags: { hand } })),
        ),
    },
  },
});

/** Ann and Bob are in a public room, and Cat in a private one. */
async function openClub(options) {
  const records = memoryPersistence();
  const host = createGameHost({ runtimes: [runtime], persistence: records });
  onTestFinished(host.close);
  const attributes = { label: "<i>Den</i>", mode: "duel", tags: ["a", "b"] };
  const { serverId: open } = await host.joinServer({ gameId, userId: "ann", attributes });
  await host.joinServer({ gameId, userId: "bob", serverId: open });
  const secret = { visibility: "private", joinCode: CODE };
  const { serverId: hidden } = await host.joinServer({ gameId, userId: "cat", attributes: secret });
  for (const [userId, serverId, input] of [
    ["ann", open, "ann-ace"],
    ["bob", open, "bob-queen"],
    ["cat", hidden, "cat-2"],
  ]) {
    expect(await host.runCommand({ userId, serverId, command: "win", input })).toEqual({ ok: true });
  }
  const authenticate = ({ token }) => /^(\w+)-token$/.exec(token)?.[1] ?? null;
  const handle = createReadsHandler({ host, records, authenticate, ...options });
  async function get(path, query = {}, { user, ...init } = {}) {
    const headers = user ? { authorization: `Bearer ${user}-token` } : {};
    const url = `http://game.example/api/${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams({ gameId, ...query })}`;
    const response = await handle(new Request(url, { headers, ...init }));
    const text = await response.text();
    return { status: response.status, headers: response.headers, text, ...(text && JSON.parse(text)) };
  }
  return { get, open, hidden };
}

test("anyone reads the public rooms, by filter, and the global leaderboard", async () => {
  const { get, open } = await openClub();
  const { rooms, headers } = await get("rooms");
  expect(rooms).toMatchObject([{ serverId: open, label: "<i>Den</i>", memberCount: 2 }]);
  expect([headers.get("content-type"), headers.get("cache-control")]).toEqual(["application/json", "no-store"]);
  expect((await get("rooms/?tag=a&tag=b", { mode: "duel", notFull: "true", query: "" })).rooms).toHaveLength(1);
  expect((await get("rooms?tag=a&tag=c")).rooms).toEqual([]);
  const { entries } = await get("leaderboard", { stat: "wins", limit: 2 });
  expect(entries).toEqual([
    { userId: "bob", value: 9 },
    { userId: "ann", value: 7 },
  ]);
  expect(await get("rooms", {}, { method: "HEAD" })).toMatchObject({ status: 200, text: "" });
});

test("a user reads their own profile and views, and their own room's leaderboard", async () => {
  const { get, open: serverId } = await openClub();
  const ann = { user: "ann" };
  const playerState = { flags: { hand: "ann-ace" } };
  expect(await get("profile", {}, ann)).toMatchObject({ userId: "ann", playerState, totals: { wins: 7 } });
  expect(await get("profile", {}, { user: "newcomer" })).toMatchObject({ playerState: null, totals: {} });
  expect((await get("player", { serverId }, ann)).view).toMatchObject({ playerState });
  expect((await get("server", { serverId }, ann)).view.memberUserIds).toEqual(["ann", "bob"]);
  const { entries } = await get("server-leaderboard", { serverId, stat: "wins" }, ann);
  expect(entries.map(({ userId }) => userId)).toEqual(["bob", "ann"]);
});

test("no route gives another player's rows or a room's code, or tells a private room from none", async () => {
  const { get, open, hidden } = await openClub();
  const answers = [];
  for (const user of [undefined, "ann", "cat"]) {
    for (const path of ["rooms", "leaderboard", "server-leaderboard", "profile", "server", "player"]) {
      for (const room of [{}, { serverId: open }, { serverId: hidden }]) {
        for (const more of [{}, { stat: "wins" }, { userId: "bob" }, { stat: "wins", scope: "profile" }]) {
          const { text, ok } = await get(path, { ...room, ...more }, { user });
          answers.push(ok);
          for (const secret of ["bob-queen", CODE, ...(user === "cat" ? [] : ["cat-2", hidden])]) {
            expect(text).not.toContain(secret);
          }
        }
      }
    }
  }
  // Two public routes for each of the three, and four more for each user.
  expect(answers.filter(Boolean)).toHaveLength(14);
  const [real, madeUp] = await Promise.all(
    [hidden, "none"].map((serverId) => get("server", { serverId }, { user: "ann" })),
  );
  expect([real.status, real.text]).toEqual([403, madeUp.text]);
});

test("each mistake has its status and names its cause", async () => {
  const { get } = await openClub();
  for (const [status, cause, ...request] of [
    [400, "Give stat", "leaderboard"],
    [400, "limit must", "rooms", { limit: "-1" }],
    [400, "limit must", "rooms", { limit: "1e2" }],
    [400, "status must", "rooms", { status: "secret" }],
    [400, "Give gameId once", "rooms?gameId=other"],
    [400, "mode may have", "rooms", { mode: "x".repeat(257) }],
    [400, "tag", `rooms?${"tag=a&".repeat(200)}`],
    [401, "Bearer", "profile"],
    [401, "unauthorized", "profile", {}, { user: "not a user" }],
    [404, "not-found", "constructor"],
    [404, "unknown-game", "rooms", { gameId: "other" }],
    [405, "method-not-allowed", "rooms", {}, { method: "POST" }],
  ]) {
    expect(await get(...request)).toMatchObject({ status, text: expect.stringContaining(cause) });
  }
  const { get: getPublic } = await openClub({ authenticate: undefined });
  expect((await getPublic("profile", {}, { user: "ann" })).status).toBe(401);
});

test("a failing store is reported and not shown, and each caller has its own limit", async () => {
  const errors = [];
  const { get } = await openClub({
    records: { loadProfile: () => Promise.reject(new Error("password=hunter2")) },
    onError: (error) => errors.push(error.message),
    rateLimit: { count: 1, perMs: 3_600_000 },
    callerOf: (request) => request.headers.get("authorization"),
  });
  const failed = await get("profile", {}, { user: "ann" });
  expect([failed.status, failed.text.includes("hunter2"), errors]).toEqual([503, false, ["password=hunter2"]]);
  expect([(await get("rooms", {}, { user: "ann" })).status, (await get("rooms")).status]).toEqual([429, 200]);
});
