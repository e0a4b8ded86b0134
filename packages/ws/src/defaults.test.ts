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

test("a message of the largest size is answered, and one byte more ends the connection", async () => {
  const world = open();
  const heard = [];
  const transport = { isLocal: true, send: (data) => heard.push(JSON.parse(data)), close: (why) => heard.push(why) };
  const { handleRaw } = world.router.connect(transport);
  const hello = JSON.stringify({ v: 1, t: "hello", id: 1, userId: "ann" });
  handleRaw(hello.padEnd(DEFAULT_MAX_PAYLOAD_BYTES));
  await world.until(() => heard.length > 0);
  handleRaw(hello.padEnd(DEFAULT_MAX_PAYLOAD_BYTES + 1));
  expect([heard[0].ok, heard.at(-1)]).toEqual([true, "payload-too-large"]);
});

test("a connection's commands are limited, and the allowance returns", async () => {
  const { count, perMs } = DEFAULT_COMMAND_LIMITS.runCommand;
  const world = open();
  const ann = await world.join("ann");
  let refusals = 0;
  ann.link.tap((data) => String(data).includes("rate-limited") && refusals++);
  async function refusalsAfter(length) {
    await world.wait(Promise.all(Array.from({ length }, () => ann.run("act"))));
    return refusals;
  }
  expect(await refusalsAfter(count)).toBe(0);
  await world.advance(2 * perMs);
  expect(await refusalsAfter(count + 1)).toBeGreaterThan(0);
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
