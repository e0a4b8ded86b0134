import { describe, expect, spyOn, test } from "bun:test";
import { renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { defineGame, seededRng } from "@jgengine/core";
import { createWsBackend } from "@jgengine/ws";
import { fileWorldPersistence, memoryWorldPersistence } from "./index.js";
import { filesIn } from "./store/worlds.fixture.js";
import { atEnd, folder } from "./testing/atEnd.fixture.js";
import { applied, bank, gold, poster } from "./testing/bank.fixture.js";
import { bankServer, connect, serve } from "./testing/serve.fixture.js";
import { until } from "./testing/until.fixture.js";
import { useProcesses } from "./testing/useProcesses.fixture.js";

const start = useProcesses();
const BANK = { gameId: "bank", serverId: "bank" };

test.each([
  [{ allowAnonymous: undefined }, /authenticate.*allowAnonymous/],
  [{ port: undefined }, "Give either port or server"],
  [{ port: 80.5 }, "port must be a whole number"],
  [{ path: "ws" }, 'path must start with "/"'],
  [{ persistence: "./data" }, "persistence needs a store"],
  [{ allowedOrigins: ["game.example"] }, 'not like "https://example.com"'],
  [{ tickHz: 0 }, "tickHz must be"],
  [{ tickhz: 20 }, 'The nearest is "tickHz"'],
])("the options %p are refused by name", (options, message) => {
  expect(() => bankServer(options)).toThrow(message);
});

test("only a server without persistence warns that it will forget", async () => {
  const warn = spyOn(console, "warn").mockImplementation(() => {});
  atEnd(() => warn.mockRestore());
  await serve();
  expect(warn).not.toHaveBeenCalled();
  await (await serve({ persistence: undefined })).start();
  expect(warn.mock.calls).toEqual([[expect.stringContaining("will forget")]]);
});

test("a world whose folder is moved away is not started afresh, and comes back with the folder", async () => {
  const [dir, away] = [join(folder(), "data"), join(folder(), "data")];
  const errors = [];
  const onError = (error) => errors.push(error.message);
  const server = await serve({ persistence: fileWorldPersistence(dir), storeTimeoutMs: 1500, onError });
  const { world } = await connect(server.port(), "ann");
  await world.run("paint", "kept");
  await server.flush();
  renameSync(dir, away);
  await until(() => errors.some((message) => message.includes("no record of this world")));
  rmSync(dir, { recursive: true, force: true });
  renameSync(away, dir);
  await until(() => world.status === "connected");
  expect(poster.read(world.ctx, "wall")).toBe("kept");
});

test("start runs the worlds, stop and tick take over by hand, flush stores them, and close is final", async () => {
  const persistence = memoryWorldPersistence();
  const server = await serve({ persistence, saveIntervalMs: 3_600_000 });
  const { world } = await connect(server.port(), "ann");
  const { ctx } = world;
  await until(() => ctx.sim.tick() > 3);
  server.stop();
  await world.run("paint", "stopped");
  const tick = ctx.sim.tick();
  server.tick(3 / 60);
  await world.run("paint", "unsaved");
  expect(ctx.sim.tick()).toBe(tick + 3);

  const stored = async () => JSON.stringify(await persistence.store(BANK).load());
  expect(await stored()).not.toContain("unsaved");
  await server.flush();
  expect(await stored()).toContain("unsaved");
  await server.start();
  await until(() => ctx.sim.tick() > tick + 3);
  await server.close();
  await expect(server.start()).rejects.toThrow("closed");
});

test("close saves everything, and clients carry on with the next server on the address", async () => {
  const dir = folder();
  const first = await serve({ persistence: fileWorldPersistence(dir) });
  const port = first.port();
  const { world } = await connect(port, "ann");
  await world.run("paint", "unawaited");
  await expect(bankServer({ persistence: fileWorldPersistence(dir) }).start()).rejects.toThrow(dir);
  await first.close();
  const paid = world.run("transfer", { id: "t", to: "bob", amount: 5 });
  await serve({ persistence: fileWorldPersistence(dir), port });
  expect([await paid, gold(world.ctx, "bob"), poster.read(world.ctx, "wall")]).toEqual([{ ok: true }, 5, "unawaited"]);
});

test("an unreadable save gives one message that names it, is left untouched, and spares other worlds", async () => {
  const dir = folder();
  writeFileSync(join(dir, "bank@bank.jgw"), "not a world");
  const before = filesIn(dir);
  const errors = [];
  const server = await serve({
    persistence: fileWorldPersistence(dir),
    onError: (error) => errors.push(error.message),
  });
  expect(await connect(server.port(), "ann")).toMatchObject({ ok: false, reason: "world-unavailable" });
  expect([errors, filesIn(dir)]).toEqual([[expect.stringContaining("bank@bank.jgw")], before]);
  expect(await connect(server.port(), "ann", { serverId: "other" })).toMatchObject({ ok: true });
  expect(await connect(server.port(), "ann", { gameId: "chess" })).toMatchObject({ reason: "unknown-game" });
});

test.each([
  ["a migration that fails", { version: 3, migrations: { 3: () => JSON.parse("{") } }, "the migration to 3 failed"],
  ["a missing migration", { version: 3 }, "no step to version 3"],
  ["a save from a newer version", { version: 1 }, "newer than this version"],
])("%s is told to the client and the log, and the files stay as they were", async (_, fields, message) => {
  const dir = folder();
  const errors = [];
  async function visit(game) {
    const onError = (error) => errors.push(error.message);
    const server = await serve({ persistence: fileWorldPersistence(dir), resolveGame: () => ({ game }), onError });
    const joined = await connect(server.port(), "ann", { game });
    await joined.world?.close();
    await server.close();
    return joined;
  }
  const second = defineGame({ ...bank, version: 2 });
  await visit(second);
  const before = filesIn(dir);
  const refusal = { reason: "world-unavailable", detail: expect.stringMatching(/version.*not changed/) };
  expect(await visit(defineGame({ ...bank, ...fields }))).toMatchObject(refusal);
  expect([errors, filesIn(dir)]).toEqual([[expect.stringContaining(message)], before]);
  expect((await visit(second)).world.isNew).toBe(false);
});

test("a user's store with only load and save keeps a world from one server to the next", async () => {
  let text = "null";
  const store = {
    load: async () => JSON.parse(text),
    async save(record) {
      text = JSON.stringify(record);
    },
  };
  const persistence = { store: () => store };
  const first = await serve({ persistence });
  const port = first.port();
  const { world } = await connect(port, "ann");
  await world.run("transfer", { id: "first-payment", to: "bob", amount: 5 });
  expect(text).toContain("first-payment");
  await first.close();
  await serve({ persistence, port });
  expect(await world.run("transfer", { id: "second", to: "bob", amount: 2 })).toEqual({ ok: true });
  expect(gold(world.ctx, "bob")).toBe(7);
});

test("start does not wait for ever on a store that hangs", async () => {
  const persistence = { ...memoryWorldPersistence(), open: () => new Promise(() => {}) };
  await expect(serve({ persistence, storeTimeoutMs: 20 })).rejects.toThrow("did not open within storeTimeoutMs");
});

test("resolveGame may be async and give a world's seed and content", async () => {
  const seen = [];
  const onInit = (ctx) => seen.push(ctx.rng(), ctx.scene.entity.stats.get(ctx.scene.entity.spawn("elf"), "hp").max);
  const game = defineGame({ name: "seeded", loop: { onInit } });
  const content = { entityById: () => ({ stats: { hp: { max: 7 } } }) };
  const { host } = bankServer({ resolveGame: async (_, serverId) => ({ game, content, seed: serverId }) });
  await host.joinServer({ userId: "bot", gameId: "seeded", serverId: "north" });
  expect(seen).toEqual([seededRng("north")(), 7]);
});

test("the JSON API works over a socket", async () => {
  const server = await serve();
  const backend = createWsBackend({ url: `ws://127.0.0.1:${server.port()}`, userId: "ann" });
  atEnd(backend.close);
  const views = [];
  backend.feeds.subscribeServer("bank", (view) => views.push(view));
  await backend.transport.joinServer({ gameId: bank.name });
  expect(await backend.transport.runCommand({ serverId: "bank", command: "paint", input: "hi!" })).toEqual({
    ok: true,
  });
  expect([views[0].memberUserIds, JSON.stringify(views)]).toEqual([["ann"], expect.stringContaining("hi!")]);
});

describe("a Node process", () => {
  test("exits by itself after close, whether it is the client or the server, and after a failed join", async () => {
    const server = await start("node", "bankServer", { folder: folder() });
    const port = Number(await server.nextLine());
    await connect(port, "bob");
    const visit = async () => {
      const client = await start("node", "bankClient", port);
      client.process.stdin.end();
      return [await client.nextLine(), await client.exited];
    };
    expect(await visit()).toEqual(['{"ok":true}', 0]);
    server.process.stdin.end();
    expect(await server.exited).toBe(0);
    expect(await visit()).toEqual(["unreachable", 0]);
  });

  test("exits by itself after closing a world whose host has frozen", async () => {
    const server = await start("node", "bankServer", {});
    const client = await start("node", "bankClient", Number(await server.nextLine()));
    await client.nextLine();
    server.process.kill("SIGSTOP");
    client.process.stdin.end();
    expect(await client.exited).toBe(0);
  }, 20_000);

  test("that is killed five times under load loses no acknowledged transfer and applies none twice", async () => {
    const dir = folder();
    const limits = { runCommand: { count: 100_000, perMs: 1000 } };
    let server = await start("node", "bankServer", { folder: dir, limits });
    const port = Number(await server.nextLine());
    const users = ["ann", "bob", "cat"];
    const balances = { ann: 100_000, bob: 100_000, cat: 100_000 };
    const acknowledged = [];
    const refusals = [];
    let loaded = true;

    async function keepPaying(world, lane) {
      for (let n = 0; loaded; n++) {
        const [id, to, amount] = [`${world.userId}-${lane}-${n}`, users[(lane + n) % 3], 1 + ((lane * n) % 7)];
        const outcome = await world.run("transfer", { id, to, amount });
        if (!outcome.ok) return refusals.push(outcome);
        acknowledged.push(id);
        balances[world.userId] -= amount;
        balances[to] += amount;
      }
    }
    async function killAndRestart() {
      await server.close();
      server = await start("node", "bankServer", { folder: dir, limits, port });
      await server.nextLine();
    }

    const joined = await Promise.all(users.map((userId) => connect(port, userId)));
    const lanes = joined.flatMap(({ world }) => Array.from({ length: 8 }, (_, lane) => keepPaying(world, lane)));
    for (let kills = 0; kills < 5; kills++) {
      const goal = acknowledged.length + 200;
      await until(() => acknowledged.length >= goal || refusals.length > 0);
      await killAndRestart();
    }
    loaded = false;
    await Promise.all(lanes);
    await killAndRestart();

    const { ctx } = (await connect(port, "auditor")).world;
    expect(refusals).toEqual([]);
    expect(applied.ids(ctx)).toEqual(acknowledged.sort());
    expect(acknowledged.filter((id) => applied.read(ctx, id) !== 1)).toEqual([]);
    expect(Object.fromEntries(users.map((userId) => [userId, gold(ctx, userId)]))).toEqual(balances);
    expect(users.reduce((total, userId) => total + gold(ctx, userId), 0)).toBe(300_000);
  }, 30_000);
});
