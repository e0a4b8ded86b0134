import { expect, test } from "bun:test";
import pg from "pg";
import { freePort } from "../../../scripts/testing/localServer.js";
import { postgresTest } from "../../../scripts/testing/postgres.fixture.js";
import { ensureSchema, sqlWorldPersistence, sqlWorldStore } from "./index.js";
import { recordOf, refusal } from "./worlds.fixture.js";

postgresTest("sixteen hosts that create the schema at once all start", async ({ pool, connect }) => {
  const pools = Array.from({ length: 16 }, () => connect({ max: 1 }));
  await Promise.all(pools.map((each) => each.query("SELECT")));
  await Promise.all(pools.map((each) => ensureSchema(each)));
  await Promise.all(pools.map((each, i) => sqlWorldStore(each, `world ${i}`).save(recordOf(1, { i }))));
  await ensureSchema(pool);
  expect((await pool.query("SELECT * FROM jgengine_schema")).rows).toEqual([{ version: 3 }]);
  expect(await sqlWorldStore(pool, "world 15").load()).toEqual(recordOf(1, { i: 15 }));
});

postgresTest("each search_path has worlds of its own", async ({ pool, connect }) => {
  await pool.query("CREATE SCHEMA staging");
  const staging = connect({ options: "-c search_path=staging" });
  for (const each of [pool, staging]) await ensureSchema(each);
  await sqlWorldStore(staging, "world").save(recordOf(1, {}));
  expect(await sqlWorldStore(pool, "world").load()).toBeNull();
});

postgresTest("a schema that is missing, newer or incomplete is never taken for an empty one", async ({ pool }) => {
  const store = sqlWorldStore(pool, "world");
  expect(await refusal(store.load())).toMatch("Call ensureSchema(pool) first");
  await ensureSchema(pool);

  await pool.query("UPDATE jgengine_schema SET version = 99");
  expect(await refusal(ensureSchema(pool))).toMatch("has version 99, and this release knows up to 3");
  expect(await refusal(store.load())).toMatch("the schema has version 99");
  await pool.query("DELETE FROM jgengine_schema");
  expect(await refusal(ensureSchema(pool))).toMatch("the version is unknown");
  await pool.query("INSERT INTO jgengine_schema VALUES (3); DROP TABLE jgengine_journal CASCADE");
  expect(await refusal(ensureSchema(pool))).toMatch(/jgengine_journal.*Restore it from a backup/);
});

postgresTest("a failed attempt creates nothing, and a persistence tries again", async ({ pool }) => {
  const persistence = sqlWorldPersistence(pool);
  await pool.query("CREATE TABLE jgengine_journal ()");
  expect(await refusal(persistence.open())).toMatch('"jgengine_journal" already exists');
  const tables = await pool.query("SELECT tablename FROM pg_tables WHERE tablename LIKE 'jgengine%'");
  expect(tables.rows).toEqual([{ tablename: "jgengine_journal" }]);
  await pool.query("DROP TABLE jgengine_journal");
  await persistence.open();
});

postgresTest("a stricter isolation level is refused with the fix", async ({ connect }) => {
  const pool = connect({ options: "-c default_transaction_isolation=serializable" });
  expect(await refusal(ensureSchema(pool))).toMatch(/level is serializable.*to 'read committed'/);
});

test("a database that is not there, a URL in place of a pool and a bad option are named", async () => {
  const pool = new pg.Pool({ host: "127.0.0.1", port: await freePort() });
  expect(await refusal(ensureSchema(pool))).toMatch(/Cannot set up the JGengine schema: .*ECONNREFUSED/);
  expect(() => sqlWorldPersistence("postgres://127.0.0.1/game")).toThrow("takes a pool");
  expect(() => sqlWorldPersistence(pool, { lease: 5 })).toThrow('The nearest is "leaseMs"');
  expect(() => sqlWorldStore(pool, "world", { timeoutMs: 0 })).toThrow("timeoutMs must be");
  expect(() => sqlWorldStore(pool, 7)).toThrow("worldId must be a string");
  await pool.end();
});
