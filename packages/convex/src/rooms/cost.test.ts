import { expect, test } from "bun:test";
import { api, deploy, market } from "../testing/market.fixture.js";
import { conflicts, costOf, meter } from "../testing/meter.fixture.js";

/** A shared world whose first member and chunk are real, and whose others are copies of their documents. */
async function crowd(members, chunks) {
  const world = deploy();
  await world.as("ann").join();
  await world.as("ann").run("paint", { at: "home", paint: "red" });
  const docs = await world.dump();
  const copies = (table, count, field) => {
    const [{ _id, _creationTime, ...doc }] = docs[table];
    return Array.from({ length: count - 1 }, (_, n) => [table, { ...doc, [field]: `copy${n}` }]);
  };
  const ofMembers = ["jgServerMembers", "jgMemberRecords", "jgPlayerProfiles"].map((t) => copies(t, members, "userId"));
  for (const batch of [...ofMembers, copies("jgWorldChunks", chunks, "chunkKey")]) {
    await world.t.run(async (ctx) => {
      for (const [table, doc] of batch) await ctx.db.insert(table, doc);
    });
  }
  await world.t.run((ctx) => ctx.db.patch(docs.jgServerCapacity[0]._id, { rank: -members }));
  return world;
}

async function costs(members, chunks) {
  const world = await crowd(members, chunks);
  const bob = world.as("bob");
  const calls = {
    join: () => bob.join({ client: "b" }),
    own: () => bob.run("note", "hello", { opId: "b:1" }),
    chunk: () => bob.run("paint", { at: "home", paint: "blue" }, { opId: "b:2" }),
    keepAlive: () => bob.mutation(api.keepAlive, { serverId: "market" }),
    getServer: () => bob.query(api.getServer, { serverId: "market" }),
    getChunks: () => bob.chunks("home"),
    leave: () => bob.leave(),
  };
  const usage = {};
  for (const [name, call] of Object.entries(calls)) usage[name] = await meter(call);
  expect(usage.join.result).toMatchObject({ ok: true, room: { memberCount: members + 1 } });
  expect(usage.getChunks.result[0].flags).toEqual({ paint: "blue" });
  return Object.fromEntries(Object.entries(usage).map(([name, used]) => [name, costOf(used)]));
}

test("with 5,000 members and 10,000 chunks, each call costs what it does with 50 and 100", async () => {
  const small = await costs(50, 100);
  expect(await costs(5000, 10_000)).toEqual(small);
  // docs/convex.md gives these.
  const documents = Object.entries(small).map(([name, cost]) => [name, cost.documentsRead, cost.documentsWritten]);
  expect(documents).toEqual([
    ["join", 2, 4],
    ["own", 4, 2],
    ["chunk", 5, 3],
    ["keepAlive", 2, 1],
    ["getServer", 3, 0],
    ["getChunks", 2, 0],
    ["leave", 4, 4],
  ]);
});

test.each(["rooms", "shared"])("in %s, players' own commands write nothing that another's read", async (topology) => {
  const world = deploy({ runtimes: [market({ topology })] });
  const [ann, bob] = [world.as("ann"), world.as("bob")];
  for (const player of [ann, bob]) await player.join();
  const play = (player, name) =>
    meter(async () => [
      await player.run("earn", null, { opId: "c:1" }),
      await player.run("paint", { at: name, paint: 1 }, { opId: "c:2" }),
    ]);
  const [anns, bobs] = [await play(ann, "a"), await play(bob, "b")];
  expect([...anns.result, ...bobs.result]).toEqual(Array(4).fill({ ok: true }));
  expect(anns.tablesWritten).toEqual(["jgLeaderboardRows", "jgMemberRecords", "jgPlayerProfiles", "jgWorldChunks"]);
  expect([conflicts(anns, bobs), conflicts(bobs, anns)]).toEqual([[], []]);

  const watching = await meter(async () => {
    for (const name of ["getServer", "getServerCapacity", "getPlayerProfile", "getMembership"]) {
      await bob.query(api[name], { serverId: "market" });
    }
  });
  expect(conflicts(anns, watching)).toEqual([]);
  const cat = world.as("cat");
  const visit = await meter(() => cat.join().then(cat.leave));
  expect(conflicts(visit, bobs)).toEqual([]);
  expect(conflicts(await meter(() => ann.run("announce", "hi")), bobs)).toEqual(["jgGameServers"]);
});
