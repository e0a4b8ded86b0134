import { expect, test } from "bun:test";
import { MAX_CHUNKS_PER_QUERY } from "../server.js";
import { addGold, api, deploy, market, setFlags } from "../testing/market.fixture.js";

const fill = {
  scope: ({ keys }) => ({ players: "actor", chunkKeys: keys }),
  apply: (snapshot, { keys, length }, actor) =>
    keys.reduce((next, key) => setFlags(next, key, { text: "x".repeat(length) }), addGold(snapshot, actor, -1)),
};

async function open(options = {}, game = {}) {
  const world = deploy({ runtimes: [market({ commands: { fill }, ...game })], ...options });
  const ann = world.as("ann");
  await ann.join();
  return { ...world, ann };
}

test("a row larger than a document is split, reaches a client whole, and leaves no part behind", async () => {
  const { connect, settle, dump } = await open();
  const { transport, feeds } = connect("bob");
  const { serverId } = await transport.joinServer({ gameId: "market" });
  const paint = "é".repeat(600_000);
  expect(await transport.runCommand({ serverId, command: "paint", input: { at: "a", paint } })).toEqual({ ok: true });
  let seen: unknown;
  const stop = feeds.subscribeChunks({ serverId, chunkKeys: ["a"] }, ([chunk]) => (seen = chunk.flags.paint));
  await settle();
  stop();
  expect(seen === paint).toBe(true);
  await transport.runCommand({ serverId, command: "raze", input: "a" });
  expect(await dump()).toMatchObject({ jgValueParts: [], jgWorldChunks: [] });
});

test("a row that is too large is refused by name, and nothing is written", async () => {
  const { ann, dump } = await open();
  const before = await dump();
  const refused = await ann.run("fill", { keys: ["big"], length: 4_200_000 }, { opId: "c:1" });
  expect(refused).toMatchObject({ reason: "row-too-large", detail: expect.stringContaining('chunk "big"') });
  expect(await dump()).toEqual(before);
});

const keys = (count) => Array.from({ length: count }, (_, n) => `k${n}`);

test.each([
  ["bytesWritten", 2 ** 20 + 100_000, { keys: keys(4), length: 30_000 }],
  ["documentsWritten", 256 + 20, { keys: keys(30), length: 1 }],
  ["databaseQueries", 64 + 20, { keys: keys(30), length: 1 }],
])("a command that would pass the limit of %s is refused, and nothing is written", async (name, limit, input) => {
  const { ann, dump } = await open({ harness: { limits: { [name]: limit } } });
  const before = await dump();
  const refused = await ann.run("fill", input, { opId: "c:1" });
  expect(refused).toMatchObject({ reason: "transaction-too-large", detail: expect.stringContaining(name) });
  expect(await dump()).toEqual(before);
  expect(await ann.run("fill", { ...input, keys: ["one"] })).toEqual({ ok: true });
});

test.each([
  ["bytesRead", 2 * 2 ** 20 + 100_000, 5000],
  ["documentsRead", 256 + 25, 1],
])("a scope of the whole world is refused once it passes the limit of %s", async (name, limit, length) => {
  const { ann } = await open({ harness: { limits: { [name]: limit } } });
  expect(await ann.run("survey")).toEqual({ ok: true });
  expect(await ann.run("fill", { keys: keys(30), length })).toEqual({ ok: true });
  expect(await ann.run("survey")).toMatchObject({
    reason: "transaction-too-large",
    detail: expect.stringContaining(name),
  });
});

test("a world whose onInit writes too much, or throws, is not made", async () => {
  function onInit(ctx) {
    if (ctx.snapshot.serverId === "broken") throw new Error("Boom");
    ctx.setSnapshot(setFlags(ctx.snapshot, "k".repeat(513), {}));
  }
  const { as, dump, takeErrors } = deploy({ runtimes: [market({ loop: { onInit } })] });
  expect(await as("ann").join()).toMatchObject({ reason: "join-failed", detail: expect.stringMatching(/^row-too/) });
  expect(await as("ann", "broken").join()).toEqual({ ok: false, reason: "join-failed" });
  expect(takeErrors()[1]).toBe('onInit in world "broken" of game "market": Boom');
  expect(Object.values(await dump()).flat()).toEqual([]);
});

test("ids are bounded as on any host, and so are a query's chunks", async () => {
  const { ann } = await open();
  expect((await ann.join({ serverId: "x".repeat(257) })).reason).toBe("malformed-message");
  expect((await ann.join({ serverId: "" })).reason).toBe("malformed-message");
  expect((await ann.run("earn", null, { opId: "x".repeat(257) })).reason).toBe("malformed-message");
  expect((await ann.run("x".repeat(100_000))).reason).toBe("unknown-command");
  expect(await ann.chunks(...keys(MAX_CHUNKS_PER_QUERY))).toEqual([]);
  await expect(ann.chunks(...keys(MAX_CHUNKS_PER_QUERY + 1))).rejects.toThrow("at most 64");
});

test("commands and feed entries share a rate limit, and so does the making of worlds", async () => {
  const { ann, pass } = await open({ commandLimit: { count: 2, perMs: 1000 }, allowedFeedActions: ["news"] });
  const push = () => ann.mutation(api.pushFeedEntry, { serverId: "market", action: "news", entry: 1 });
  const reasons = [await ann.run("nope"), await push(), await ann.run("earn"), await push()].map((it) => it.reason);
  expect(reasons).toEqual(["unknown-command", undefined, "rate-limited", "rate-limited"]);
  pass(1100);
  expect(await ann.run("earn")).toEqual({ ok: true });
  for (const serverId of keys(9)) expect((await ann.join({ serverId })).ok).toBe(true);
  expect((await ann.join({ serverId: "eleventh" })).reason).toBe("rate-limited");
  expect((await ann.join()).ok).toBe(true);
});
