// A host that is given no limits keeps the ones that the package exports.
import { expect, onTestFinished, test } from "bun:test";
import { defineGame } from "@jgengine/core";
import { servers, ws } from "@jgengine/core/runtime/adapter";
import { OPEN_SERVER_LISTING_LIMIT, OPEN_SERVER_LISTING_MAX } from "@jgengine/core/runtime/hostPersistence";
import { createTestWorld } from "@jgengine/core/testing";
import { OP_LEDGER_LIMIT } from "./entries/host.js";
import { DEFAULT_COMMAND_LIMITS, DEFAULT_GRACE_MS, DEFAULT_MAX_PAYLOAD_BYTES } from "./entries/hostRouter.js";

function open(fields = {}, options = {}) {
  const game = defineGame({ name: "g", commands: { act: { apply() {} } }, ...fields });
  const world = createTestWorld({ game, ticking: false, clientHz: 0, ...options });
  onTestFinished(() => world.close());
  return world;
}

test("a player who is cut off stays for the grace period, and no longer", async () => {
  const world = open();
  const [ann] = [await world.join("ann"), await world.join("bob")];
  ann.link.set({ offline: true });
  ann.link.cut();
  await world.advance(DEFAULT_GRACE_MS - 1);
  expect(world.ctx.game.players.has("ann")).toBe(true);
  await world.advance(2);
  expect(world.ctx.game.players.has("ann")).toBe(false);
});

/** Says hello by hand, in a message of some length. `heard` has the answers, and the reason of a close. */
async function greet(world, bytes = 0) {
  const heard = [];
  const transport = { isLocal: true, send: (data) => heard.push(JSON.parse(data)), close: (why) => heard.push(why) };
  const { handleRaw } = world.router.connect(transport);
  handleRaw(JSON.stringify({ v: 1, t: "hello", id: 0, userId: "ann" }).padEnd(bytes));
  await world.until(() => heard.length > 0);
  return { heard, handleRaw };
}

test("a message of the largest size is answered, and one byte more ends the connection", async () => {
  const world = open();
  expect((await greet(world, DEFAULT_MAX_PAYLOAD_BYTES)).heard[0].ok).toBe(true);
  expect((await greet(world, DEFAULT_MAX_PAYLOAD_BYTES + 1)).heard.at(-1)).toBe("payload-too-large");
});

test("a connection's requests are limited, and the allowance returns", async () => {
  const { count, perMs } = DEFAULT_COMMAND_LIMITS.browse;
  const world = open();
  const { heard, handleRaw } = await greet(world);
  async function refusalsOf(requests) {
    heard.length = 0;
    for (let id = 1; id <= requests; id++) handleRaw(JSON.stringify({ v: 1, t: "browse", id, gameId: "g" }));
    await world.until(() => heard.length === requests);
    return heard.filter(({ ok }) => !ok).map(({ reason }) => reason);
  }
  expect(await refusalsOf(count + 1)).toEqual(["rate-limited"]);
  await world.advance(perMs + 1);
  expect(await refusalsOf(count)).toEqual([]);
});

test("a client that hears nothing sends only as many commands as a world remembers", async () => {
  const world = open();
  const ann = await world.join("ann");
  let sent = 0;
  ann.link.tap((data, direction) => direction === "up" && String(data).includes('"act"') && sent++);
  ann.link.set({ reading: false });
  for (let at = 0; at <= OP_LEDGER_LIMIT; at++) ann.run("act");
  await world.advance(100);
  expect(sent).toBe(OP_LEDGER_LIMIT);
});

test("a list of rooms has the usual length, or what is asked for up to the most", async () => {
  const multiplayer = servers({ maxServers: 200, slotsPerServer: 2, adapter: ws() });
  const world = open({ multiplayer }, { host: { worldCreationLimit: { count: 200, perMs: 1000 } } });
  const found = (_, at) => world.host.join({ gameId: "g", userId: `${at}`, attributes: {} });
  await world.wait(Promise.all(Array.from({ length: OPEN_SERVER_LISTING_MAX + 1 }, found)));
  const listed = async (limit) => (await world.wait(world.host.browse({ gameId: "g", limit }))).listings.length;
  expect([await listed(), await listed(1000)]).toEqual([OPEN_SERVER_LISTING_LIMIT, OPEN_SERVER_LISTING_MAX]);
});
