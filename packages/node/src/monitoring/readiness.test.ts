import { expect, test } from "bun:test";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { sqlWorldPersistence } from "@jgengine/sql";
import { postgresClusterTest, postgresTest } from "../../../../scripts/testing/postgres.fixture.js";
import { fileWorldPersistence, memoryWorldPersistence } from "../index.js";
import { folder } from "../testing/atEnd.fixture.js";
import { bankServer } from "../testing/serve.fixture.js";
import { until } from "../testing/until.fixture.js";
import { monitored, readinessBecomes, scrape } from "./monitored.fixture.js";

const DOWN = { ok: false, reason: "store-unavailable" };

test("a server is ready from its start until it drains, and healthy throughout", async () => {
  expect(await bankServer().readiness()).toEqual({ ok: false, reason: "starting" });
  const { server, get } = await monitored();
  await expect(server.drain({ to: "nowhere" })).rejects.toThrow("to must be like");
  expect((await get("/readyz")).status).toBe(200);
  await server.drain();
  const response = await get("/readyz");
  expect([response.status, await response.json()]).toEqual([503, { ok: false, reason: "draining" }]);
  expect((await get("/healthz")).status).toBe(200);
  expect((await scrape(server)).ready).toBe(0);
});

postgresClusterTest("readiness follows Postgres down and up, with no world loaded", async ({ pool, cluster }) => {
  const { server, get, entries } = await monitored({ persistence: sqlWorldPersistence(pool) });
  expect(await server.readiness()).toEqual({ ok: true });
  await cluster.stop();
  await readinessBecomes(server, false);
  // The cause may name hosts and users, so it goes only to the log.
  expect(await (await get("/readyz")).json()).toEqual(DOWN);
  await cluster.start();
  await readinessBecomes(server, true);
  expect(entries.slice(1)).toMatchObject([{ event: "failure", source: "checking the store" }, { event: "store-up" }]);
  expect(entries[1].err.message).toStartWith("Cannot reach the database");
  await server.close();
});

postgresTest("a database that takes no writes fails its check", async ({ connect }) => {
  const pool = connect({ max: 1 });
  const persistence = sqlWorldPersistence(pool);
  await persistence.check();
  await pool.query("SET default_transaction_read_only = on");
  await expect(persistence.check()).rejects.toThrow("read-only");
});

test("a server whose folder is gone is not ready", async () => {
  const data = join(folder(), "data");
  const { server } = await monitored({ persistence: fileWorldPersistence(data) });
  expect(await server.readiness()).toEqual({ ok: true });
  rmSync(data, { recursive: true });
  expect(await readinessBecomes(server, false)).toEqual(DOWN);
  mkdirSync(data);
  await readinessBecomes(server, true);
});

test("a silent store counts as down, and many askers share one check", async () => {
  const checks = [];
  const check = () => new Promise((resolve) => checks.push(resolve));
  const { server } = await monitored({ persistence: { ...memoryWorldPersistence(), check } });
  expect(await Promise.all(Array.from({ length: 50 }, server.readiness))).toEqual(Array(50).fill(DOWN));
  expect(await server.readiness()).toEqual(DOWN);
  expect(checks).toHaveLength(1);
  checks[0]();
});

test("a store with no check is down while no loaded world can be saved", async () => {
  const broken = new Set();
  const store = ({ serverId }) => ({
    load: async () => null,
    async save() {
      if (broken.has(serverId)) throw new Error("The disk is full.");
    },
  });
  const { server } = await monitored({ persistence: { store }, saveIntervalMs: 10 });
  for (const serverId of ["a", "b"]) await server.host.joinServer({ userId: "ann", gameId: "bank", serverId });
  broken.add("a");
  await until(() => server.host.census().worlds[0].isSaveFailing);
  expect(await server.readiness()).toEqual({ ok: true });
  broken.add("b");
  expect(await readinessBecomes(server, false)).toEqual(DOWN);
  expect((await scrape(server)).failed_saves_total).toBeGreaterThanOrEqual(2);
  broken.clear();
  await readinessBecomes(server, true);
});
