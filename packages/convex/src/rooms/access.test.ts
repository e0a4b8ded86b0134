import { expect, test } from "bun:test";
import { createConvexBackend } from "../client/createConvexBackend.js";
import { api, deploy, market } from "../testing/market.fixture.js";
import { createGameServerFunctions } from "./createGameServerFunctions.js";

const serverId = "market";
const QUERIES = {
  getServer: { serverId },
  getServerCapacity: { serverId },
  getPlayerProfile: { serverId },
  getChunks: { serverId, chunkKeys: ["a"] },
  getFeed: { serverId, action: "news" },
};

test("by default a claimed id counts for nothing", async () => {
  const { as, client } = deploy();
  await as("ann").join();
  const nobody = as(undefined);
  const claim = { externalId: "ann" };
  expect((await nobody.join(claim)).reason).toBe("unauthorized");
  expect((await nobody.run("earn", null, claim)).reason).toBe("unauthorized");
  await nobody.mutation(api.leaveServer, { serverId, ...claim });
  const queries = { ...QUERIES, getMembership: { serverId }, browseServers: { gameId: "market" } };
  for (const [name, args] of Object.entries(queries)) {
    expect(await nobody.query(api[name], { ...args, ...claim })).toBeNull();
    expect(await client("ann").query(api[name], args)).not.toBeNull();
  }
});

test("anonymous mode believes a guest's id, but not that of one who is signed in", async () => {
  const { as, client } = deploy({ auth: "anonymous" });
  const guest = createConvexBackend({ client: client(), gameId: "market", userId: "guest\0" });
  expect((await guest.transport.joinServer({ gameId: "market" })).ok).toBe(true);
  expect(guest.userId).toBe("guest\0");
  guest.close();
  expect((await as("ann").join({ externalId: "bob" })).userId).toBe("ann");
  expect((await as(undefined).join()).reason).toBe("unauthorized");
});

test("a member sees only their own row, and a stranger nothing of a private room", async () => {
  const { as } = deploy({ allowedFeedActions: ["news"] });
  const [ann, bob, eve] = ["ann", "bob", "eve"].map((name) => as(name, "den"));
  await ann.join({ serverId: "den", visibility: "private", joinCode: "QX7-PLUM" });
  await ann.run("note", "ann's secret");
  await bob.join({ serverId: "den", joinCode: "qx7plum" });
  await eve.join({ serverId: "hall" });
  for (const [name, given] of Object.entries(QUERIES)) {
    const args = { ...given, serverId: "den", externalId: "ann" };
    const seen = await bob.query(api[name], args);
    expect([seen === null, JSON.stringify(seen).includes("secret")]).toEqual([false, false]);
    expect(await eve.query(api[name], args)).toBeNull();
  }
  expect((await eve.query(api.browseServers, { gameId: "market" })).map((room) => room.serverId)).toEqual(["hall"]);
  expect((await eve.query(api.getPlayerProfile, { gameId: "market", externalId: "ann" })).userId).toBe("eve");
  expect((await eve.run("announce", "mine")).reason).toBe("not-a-member");
  const entry = { serverId: "den", action: "news", entry: 1 };
  expect((await eve.mutation(api.pushFeedEntry, entry)).reason).toBe("not-a-member");
});

test("a client supplies neither a scope nor an actor", async () => {
  const ann = deploy().as("ann");
  await ann.join();
  for (const more of [{ scope: {} }, { actorUserId: "ann" }]) {
    await expect(ann.run("gift", null, more)).rejects.toThrow("Unexpected field");
  }
});

test("a world cannot take the id of another game's world, or of another world's document", async () => {
  const { as, dump, t } = deploy({ runtimes: [market(), market({ gameId: "farm" })] });
  const ann = as("ann");
  await ann.join({ serverId: "one" });
  const [{ _id }] = (await dump()).jgGameServers;
  const live = { gameId: "arena", serverId: "arena", ordinal: 1, memberCount: 0, loop: 0, dueAtMs: 0 };
  const liveId = await t.run((ctx) => ctx.db.insert("jgWorlds", live));
  for (const serverId of ["one", "market", _id, liveId]) {
    expect((await ann.join({ gameId: "farm", serverId })).reason).toBe("id-taken");
  }
});

test("without runtimes any game is hosted, in the factory's topology", async () => {
  const ann = deploy({ runtimes: null, topology: "shared" }).as("ann");
  expect(await ann.join({ gameId: "anything" })).toMatchObject({ ok: true, serverId: "anything" });
});

test("wrong options throw, and name the fault", () => {
  const make = (options) => () => createGameServerFunctions({ runtimes: [market()], ...options });
  expect(make({ auth: "none" })).toThrow("auth");
  expect(make({ topolgy: "shared" })).toThrow("topology");
  expect(make({ topology: "rooms" })).toThrow('says "shared"');
  expect(make({ runtimes: [market({ topology: "rooms" })], slotsPerServer: 257 })).toThrow("256");
  expect(make({ runtimes: [market(), market()] })).toThrow("Two runtimes");
  expect(make({ maxServersPerTick: 1.5 })).toThrow("maxServersPerTick must be a whole number");
  expect(make({ idleMs: 1000 })).toThrow("idleMs");
});

test("joins make no more than maxWorlds, whoever asks and however late, and those that exist stay open", async () => {
  const { as, dump, pass } = deploy({ maxWorlds: 2 });
  for (const name of ["ann", "bob"]) await as(name).join({ serverId: name });
  pass(1e10);
  const before = await dump();
  expect((await as("cat").join({ serverId: "cat" })).reason).toBe("too-many-worlds");
  expect(await dump()).toEqual(before);
  expect((await as("cat").join({ serverId: "ann" })).ok).toBe(true);
});

test("packed arguments that are no JSON, or too long, are refused by name and write nothing", async () => {
  const { as, dump, connect } = deploy({ allowedFeedActions: ["news"] });
  const ann = as("ann");
  const { transport } = connect("ann");
  await transport.joinServer({ gameId: "market" });
  const before = await dump();
  for (const packed of [["{"], [], ["[1e999]"]]) {
    expect((await ann.run("note", undefined, { packedInput: packed })).reason).toBe("invalid-input");
    expect((await ann.join({ packedAttributes: packed })).reason).toBe("invalid-attributes");
    const entry = { serverId, action: "news", packedEntry: packed };
    expect((await ann.mutation(api.pushFeedEntry, entry)).reason).toBe("invalid-input");
    await expect(ann.query(api.browseServers, { gameId: "market", packedFilter: packed })).rejects.toThrow(
      "Bad filter",
    );
  }
  const input = "x".repeat(4 * 2 ** 20);
  expect((await transport.runCommand({ serverId, command: "earn", input })).reason).toBe("invalid-input");
  expect(await dump()).toEqual(before);
});
