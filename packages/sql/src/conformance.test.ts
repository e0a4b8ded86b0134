import { expect } from "bun:test";
import { runWorldStoreConformance } from "@jgengine/core/testing";
import { pgbouncerTest } from "../../../scripts/testing/pgbouncer.fixture.js";
import { postgresTest } from "../../../scripts/testing/postgres.fixture.js";
import { ensureSchema, sqlWorldPersistence, sqlWorldStore } from "./index.js";
import { numberFrom, pausable } from "./worlds.fixture.js";

async function expectConformance(pool, createStore) {
  const report = await runWorldStoreConformance(
    (worldId) => {
      const own = pausable(pool);
      return { ...createStore(own, worldId, { leaseMs: 1500 }), pause: own.pause };
    },
    { pause: (store) => store.pause() },
  );
  expect(report.skipped).toEqual([]);
}

postgresTest("sqlWorldStore passes the conformance suite", async ({ pool }) => {
  await ensureSchema(pool);
  await expectConformance(pool, sqlWorldStore);
});

pgbouncerTest("sqlWorldPersistence passes it through a pooler in transaction mode", async ({ connect, pooledUrl }) => {
  const single = connect({ connectionString: pooledUrl, max: 1 });
  await single.query("SET work_mem = 777");
  expect(await numberFrom(single, "SELECT setting FROM pg_settings WHERE name = 'work_mem'")).not.toBe(777);

  const pool = connect({ connectionString: pooledUrl, max: 16 });
  await Promise.all(Array.from({ length: 16 }, () => ensureSchema(pool)));
  await expectConformance(pool, (own, serverId, options) =>
    sqlWorldPersistence(own, options).store({ gameId: "game", serverId }),
  );
});
