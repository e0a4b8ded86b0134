import { expect, jest, test } from "bun:test";
import { anyApi as api } from "convex/server";
import { DEFAULT_CONVEX_POSE_RULES } from "../../server.js";
import { conflicts, costOf, meter } from "../../testing/meter.fixture.js";
import { follow, ODD, withFakeClock, worldOf } from "../social.fixture.js";
import { createConvexPresenceSync } from "./createConvexPresenceSync.js";
import { createPresenceFunctions } from "./createPresenceFunctions.js";

withFakeClock();

const at = (x, z = 0) => ({ x, y: 0, z, rotationY: 0 });
const ids = (rows) => rows.map((row) => row.userId).sort();

async function setUp(options = {}, members = ["ann", "bob", "cat"]) {
  const world = await worldOf({ presence: createPresenceFunctions(options) }, members);
  function tab(userId) {
    const client = world.client(userId);
    const calls = jest.spyOn(client, "mutation");
    const sync = createConvexPresenceSync(client, api, { gameId: "game" });
    return { calls, move: (pose) => sync.syncPose("w", pose), watch: () => follow((on) => sync.subscribe("w", on)) };
  }
  return {
    ...world,
    tab,
    sync: (userId, pose, more = {}) =>
      world.client(userId).mutation(api.presence.sync, { serverId: "w", pose, ...more }),
    list: (userId, more = {}) => world.client(userId).query(api.presence.list, { serverId: "w", ...more }),
  };
}

test("a player sees the nine chunks around them, and a row that has not changed stays the same object", async () => {
  const { tab, pass } = await setUp();
  const [ann, bob, cat] = ["ann", "bob", "cat"].map(tab);
  const seen = ann.watch();
  ann.move(at(1000));
  bob.move(at(1087, -64));
  cat.move(at(1088));
  await pass(1000);
  expect(ids(seen.latest)).toEqual(["ann", "bob"]);
  const [own] = seen.latest;
  bob.move(at(1086, -64));
  await pass(100);
  expect(seen.latest[1].position.x).toBe(1086);
  expect(seen.latest[0]).toBe(own);
  bob.move(at(1089, -64));
  await pass(100);
  expect(ids(seen.latest)).toEqual(["ann"]);
});

test("fifty frames in a second make ten calls and then the last, and the server takes no more", async () => {
  const { tab, pass, list, sync } = await setUp();
  const ann = tab("ann");
  for (let frame = 0; frame < 50; frame++) {
    ann.move(at(frame / 10));
    await pass(20);
  }
  await pass(10_000);
  expect(ann.calls).toHaveBeenCalledTimes(11);
  expect((await list("bob"))[0].position.x).toBe(4.9);

  await sync("bob", at(0));
  await pass(99);
  expect(await meter(() => sync("bob", at(1)))).toMatchObject({ documentsWritten: 0, result: { throttled: true } });
  await pass(1);
  expect((await sync("bob", at(1))).pose.x).toBe(1);
});

test("a player who jumps is seen to run there at the top speed", async () => {
  const { tab, pass, list } = await setUp({ poseRules: { maxSpeed: 10 } });
  const ann = tab("ann");
  ann.move(at(0));
  await pass(100);
  ann.move(at(20));
  await pass(500, 100);
  // A second that was saved up, and the half since.
  expect((await list("bob"))[0].position.x).toBeCloseTo(15);
  await pass(600, 100);
  expect((await list("bob"))[0].position.x).toBe(20);
});

test("without rules of its own a game has the default top speed", async () => {
  const { sync, pass, list } = await setUp();
  await sync("ann", at(0));
  await pass(5000);
  await sync("ann", at(60));
  expect((await list("ann"))[0].position.x).toBeCloseTo(DEFAULT_CONVEX_POSE_RULES.maxSpeed);
});

test("a client that gets no answer holds back its later poses", async () => {
  const mutation = jest.fn(() => new Promise(() => {}));
  const sync = createConvexPresenceSync({ mutation }, api, { gameId: "game" });
  for (let step = 0; step < 5; step++) {
    sync.syncPose("w", at(step));
    jest.advanceTimersByTime(1000);
  }
  expect(mutation).toHaveBeenCalledTimes(1);
  expect(() => sync.syncPose("w", at(NaN))).toThrow("x, y and z");
});

test("a newer tab takes the player over, earns no teleport, and the older gets them back once it is gone", async () => {
  const { t, tab, pass, list } = await setUp({ idleMs: 20_000 });
  const [older, newer] = [tab("ann"), tab("ann")];
  older.watch();
  older.move(at(1));
  await pass(100);
  newer.move(at(50));
  await pass(0);
  expect((await list("bob")).map((row) => row.position.x)).toEqual([expect.closeTo(13)]);
  newer.move(at(13));
  older.move(at(2));
  await pass(25_000, 5000);
  expect((await list("bob"))[0].position.x).toBe(13);
  await t.mutation(api.presence.reapIdlePresence, {});
  await pass(5000);
  expect((await list("bob"))[0].position.x).toBe(2);
});

test("a displaced tab that enters again takes the player back at once", async () => {
  const { tab, pass, list } = await setUp();
  const [older, newer] = [tab("ann"), tab("ann")];
  const seen = older.watch();
  older.move(at(1));
  await pass(200);
  newer.move(at(2));
  await pass(200);
  seen.stop();
  older.move(at(3));
  await pass(200);
  expect((await list("bob"))[0].position.x).toBe(3);
});

test("a watcher that draws no frames stays, and those who fall silent are reaped batch by batch", async () => {
  const { t, tab, pass, sync, dump, runScheduled } = await setUp();
  const ann = tab("ann");
  const seen = ann.watch();
  ann.move(at(0));
  for (const userId of ["bob", "cat"]) await sync(userId, at(0));
  await pass(65_000, 5000);
  expect(await t.mutation(api.presence.reapIdlePresence, { batchSize: 1 })).toEqual({ deleted: 1, remaining: true });
  await runScheduled();
  const { jgPoses, jgOnline } = await dump();
  expect([ids(jgPoses), ids(jgOnline)]).toEqual([["ann"], ["ann"]]);
  seen.stop();
  expect(jest.getTimerCount()).toBe(0);
});

test("a spectator's pose only moves its view", async () => {
  const { tab, pass, sync, addMember } = await setUp();
  await addMember("w", "eye", "game", "spectator");
  await sync("ann", at(0));
  await sync("bob", at(500));
  const eye = tab("eye");
  const seen = eye.watch();
  await pass(0);
  expect(ids(seen.latest)).toEqual(["ann"]);
  eye.move(at(500));
  await pass(100);
  expect(ids(seen.latest)).toEqual(["bob"]);
});

test("outsiders read and write nothing, and a claimed id counts only in anonymous mode", async () => {
  const { sync, list } = await setUp();
  await sync("ann", at(0));
  for (const caller of ["eve", undefined]) {
    expect(await list(caller, { externalId: "bob" })).toEqual([]);
    expect(await sync(caller, at(0), { externalId: "bob" })).toBeNull();
  }
  expect(ids(await list("bob"))).toEqual(["ann"]);
});

test("any text works as an id or a tag, and an appearance stays until another is given", async () => {
  const { client, addMember, pass } = await setUp({ auth: "anonymous" });
  await addMember(ODD, ODD, ODD);
  const sync = createConvexPresenceSync(client(), api, { gameId: ODD, userId: ODD });
  const seen = follow((on) => sync.subscribe(ODD, on));
  const appearance = { [ODD]: ODD, $kind: "\u241b0041", é: 1, "": true };
  sync.syncPose(ODD, { ...at(0), appearance });
  await pass(100);
  sync.syncPose(ODD, at(1));
  await pass(100);
  expect(seen.latest.map((row) => [row.userId, row.position.x, row.appearance])).toEqual([[ODD, 1, appearance]]);
});

test.each([
  [{ pose: at(NaN) }, "x, y and z"],
  [{ pose: { ...at(0), appearance: "{" } }, "must be JSON"],
  [{ pose: { ...at(0), appearance: "null" } }, "at most 16 tags"],
  [{ label: "x".repeat(65) }, "64 characters"],
])("sync refuses %j", async (args, cause) => {
  const { sync, list } = await setUp();
  await expect(sync("ann", at(0), args)).rejects.toThrow(cause);
  expect(await list("ann")).toEqual([]);
});

test("a crowd is cut to maxNearby, with the viewer in it", async () => {
  const { sync, list } = await setUp({ maxNearby: 2 });
  for (const userId of ["ann", "bob", "cat"]) await sync(userId, at(0));
  expect(ids(await list("cat"))).toEqual(["ann", "cat"]);
  await expect(list("cat", { viewerChunkKey: "here" })).rejects.toThrow("chunkKeyAt");
  expect(() => createPresenceFunctions({ minIntervalMs: 50 })).toThrow("minIntervalMs");
});

test("a step and a neighbourhood cost the same among 5,000 members as among 50", async () => {
  async function measure(size) {
    const { t, sync, list, pass, dump } = await setUp();
    for (const userId of ["ann", "bob", "cat"]) await sync(userId, at(0));
    const { jgPoses, jgServerMembers } = await dump();
    const like = ({ _id, _creationTime, ...fields }, change) => ({ ...fields, ...change });
    await t.run(async (ctx) => {
      for (let n = 3; n < size; n++) {
        await ctx.db.insert("jgServerMembers", like(jgServerMembers[0], { userId: `u${n}` }));
        await ctx.db.insert("jgPoses", like(jgPoses[0], { userId: `u${n}`, chunkKey: `${n},0` }));
      }
    });
    await pass(200);
    const [step, other] = [await meter(() => sync("ann", at(1))), await meter(() => sync("bob", at(1)))];
    expect(conflicts(step, other)).toEqual([]);
    return [step, await meter(() => list("ann"))].map(costOf);
  }
  const few = await measure(50);
  expect(few).toMatchObject([
    { documentsRead: 2, documentsWritten: 1 },
    { documentsRead: 5, queries: 11 },
  ]);
  expect(await measure(5000)).toEqual(few);
});
