import { expect, test } from "bun:test";
import { ConvexProvider } from "convex/react";
import { anyApi as api } from "convex/server";
import { act, createElement } from "react";
import { mount } from "../../../../react/src/mount.fixture.js";
import { internalMutation, mutation, query } from "../../tables/functionBuilders.js";
import { conflicts, meter } from "../../testing/meter.fixture.js";
import { ODD, withFakeClock, worldOf } from "../social.fixture.js";
import { createConvexPresenceTransport } from "./createConvexPresenceTransport.js";
import { createWorldPresenceStore } from "./createWorldPresenceStore.js";
import { forEachOnlinePlayer } from "./forEachOnlinePlayer.js";

withFakeClock();

const at = (x) => ({ x, y: 0, z: 0, rotationY: 0 });
const actor = (actorExternalId, more = {}) => ({ serverId: "w", actorExternalId, ...more });
const player = (id, more = {}) => actor(id, { homeGameId: "game", kind: "player", ...more });

test("the store keeps a bot's owner, clamps by kind, and lets only the newest session move or revoke", async () => {
  const store = createWorldPresenceStore({ chunkSize: 8, poseRules: (kind) => ({ maxSpeed: kind === ODD ? 2 : 12 }) });
  const { t, pass } = await worldOf({});
  await t.run(async (ctx) => {
    const bot = player(ODD, { kind: ODD, ownerActorId: ODD, label: ODD });
    await store.ensure(ctx, { ...bot, sessionId: "old", spawn: at(15) });
    const again = await store.ensure(ctx, { ...bot, sessionId: "new", spawn: at(99) });
    expect(again).toMatchObject({ ...bot, chunkKey: "1,0", position: { x: 15 } });
    expect(await store.sync(ctx, actor(ODD, { sessionId: "old", pose: at(0) }))).toMatchObject({ displaced: true });
    expect(await store.sync(ctx, actor(ODD, { sessionId: "new", pose: at(99) }))).toMatchObject({ pose: { x: 17 } });
    expect(await store.nearby(ctx, { serverId: "w" })).toEqual([]);
    expect(await store.nearby(ctx, { serverId: "w", viewerChunkKey: "3,1" })).toMatchObject([bot]);
    expect(await store.revoke(ctx, actor(ODD, { sessionId: "old" }))).toBe(false);
  });
  await pass(1);
  await t.run(async (ctx) => {
    await store.ensure(ctx, player(ODD, { serverId: "later" }));
    expect((await store.active(ctx, ODD)).serverId).toBe("later");
    expect(await store.revoke(ctx, actor(ODD, { sessionId: "new" }))).toBe(true);
    expect([await store.active(ctx, ODD, "w"), await store.sync(ctx, actor(ODD))]).toEqual([null, null]);
    await expect(store.ensure(ctx, player("x".repeat(1025)))).rejects.toThrow("actorExternalId has 1025 characters");
  });
});

test("the last position is handed over at the store's pace, and when an actor goes", async () => {
  const store = createWorldPresenceStore({ snapshotIntervalMs: 1000, idleMs: 5000 });
  const { t } = await worldOf({});
  const written = [];
  const write = async ({ actorExternalId, position }, nowMs) => void written.push([actorExternalId, position.x, nowMs]);
  await t.run(async (ctx) => {
    for (const id of ["ann", "bob"]) await store.ensure(ctx, player(id, { nowMs: 0 }));
    for (const x of [1, 2, 3]) await store.sync(ctx, actor("ann", { pose: at(x), nowMs: 500 * x }), write);
    await store.revoke(ctx, actor("bob", { nowMs: 1600 }), write);
    expect(await store.reap(ctx, { nowMs: 6499 }, write)).toEqual({ deleted: 0, remaining: false });
    await store.reap(ctx, { nowMs: 6500 }, write);
  });
  expect(written).toEqual([
    ["ann", 2, 1000],
    ["bob", 0, 1600],
    ["ann", 3, 6500],
  ]);
});

test("a pass meets each online player once, in bounded pages that no step conflicts with", async () => {
  const store = createWorldPresenceStore();
  const batches = [];
  const online = {
    pay: internalMutation({ handler: async (_ctx, batch) => void batches.push(batch) }),
    scan: internalMutation({
      handler: (ctx, page) =>
        forEachOnlinePlayer(ctx, { ...page, batchSize: 2, handler: api.online.pay, continuation: api.online.scan }),
    }),
  };
  const { t, pass, runScheduled } = await worldOf({ online });
  for (const id of ["a", "b", "silent", "c", "d"]) await t.run((ctx) => store.ensure(ctx, player(id)));
  await pass(59_000);
  for (const id of "abcd") await t.run((ctx) => store.sync(ctx, actor(id)));
  await pass(2000);
  const nowMs = Date.now();
  const page = await meter(() => t.mutation(api.online.scan, {}));
  expect(page).toMatchObject({ documentsRead: 2, result: { scheduled: 2, remaining: true } });
  expect(conflicts(await meter(() => t.run((ctx) => store.sync(ctx, actor("d", { pose: at(1) })))), page)).toEqual([]);
  await t.run((ctx) => store.revoke(ctx, actor("c")).then(() => store.ensure(ctx, player("c"))));
  await runScheduled();
  expect(batches.map(({ players }) => players.map((one) => one.userId))).toEqual([["d", "c"], ["b"], ["a"]]);
  expect(batches[2]).toEqual({ nowMs, players: [{ serverId: "w", userId: "a", homeGameId: "game" }] });
});

test("the transport shows the others, and residents only while they and their owners are away", async () => {
  const store = createWorldPresenceStore();
  const me = async (ctx) => (await ctx.auth.getUserIdentity()).subject;
  const town = {
    snapshot: query(async (ctx, { serverId, viewerChunkKey }) => ({
      actorExternalId: await me(ctx),
      location: (await store.active(ctx, await me(ctx), serverId))?.chunkKey ?? null,
      online: await store.nearby(ctx, { serverId, viewerChunkKey }),
    })),
    residents: query(async () => [actor("ann"), actor("cat"), actor("bob's bot", { ownerActorId: "bob" })]),
    join: mutation(async (ctx, { spawn }) => {
      const { position, rotationY } = await store.ensure(ctx, player(await me(ctx), { spawn }));
      return { ...position, rotationY };
    }),
    tick: mutation(async (ctx, { pose }) => store.sync(ctx, actor(await me(ctx), { pose }))),
    leave: mutation(async (ctx) => store.revoke(ctx, actor(await me(ctx)))),
  };
  const { t, reactClient, settle, pass, dump } = await worldOf({ town });
  const transport = createConvexPresenceTransport(api.town, (row) => row.actorExternalId);
  const session = { gameId: "game", serverId: "w", viewerChunkKey: "5,0" };
  const renders = [];
  const Probe = () => void renders.push({ feeds: transport.useFeeds({ ...session }), actions: transport.useActions() });
  await mount().render(createElement(ConvexProvider, { client: reactClient("ann") }, createElement(Probe)));
  const { actions } = renders[0];
  await act(async () => {
    expect(await actions.syncPose(session, at(0))).toBeNull();
    expect(await actions.join(session, at(320))).toEqual(at(320));
    expect(await actions.syncPose(session, at(321))).toMatchObject(at(321));
  });
  expect(renders.at(-1).feeds).toEqual({ rows: ["cat", "bob's bot"], location: "5,0" });
  await t.run((ctx) => store.ensure(ctx, player("bob", { spawn: at(330) })));
  await act(settle);
  expect(renders.at(-1).feeds.rows).toEqual(["bob", "cat"]);
  expect(renders.at(-1).actions).toBe(actions);
  await act(() => actions.leave(session).then(() => pass(10_000)));
  expect((await dump()).jgPoses.map((doc) => doc.userId)).toEqual(["bob"]);
});
