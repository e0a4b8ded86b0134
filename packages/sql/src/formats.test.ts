import { expect } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { defineGame } from "@jgengine/core";
import { createHostedWorldSessionAsync } from "@jgengine/core/runtime/hostedWorldSession";
import { exportWorld, importWorld } from "@jgengine/core/runtime/hostedWorldStore";
import { fileWorldStore, memoryWorldPersistence } from "@jgengine/node";
import { expectFormatRecords } from "../../../scripts/testing/formatRecords.fixture.js";
import { expectFormatStore } from "../../../scripts/testing/formatWorld.fixture.js";
import { postgresTest } from "../../../scripts/testing/postgres.fixture.js";
import { tempTree } from "../../../scripts/testing/tempTree.fixture.js";
import { ensureSchema, listSqlWorlds, sqlPersistence, sqlWorldPersistence, sqlWorldStore } from "./index.js";
import { anyone, refusal } from "./worlds.fixture.js";

const DEFINITIONS = `
SELECT proname || ' ' || pg_get_function_arguments(oid) || ' ' || concat(proconfig, prosrc) AS definition
  FROM pg_proc WHERE pronamespace = current_schema()::regnamespace
UNION ALL SELECT concat_ws(' ', table_name, column_name, udt_name, is_nullable, column_default)
  FROM information_schema.columns WHERE table_schema = current_schema()
UNION ALL SELECT replace(indexdef, schemaname, '') FROM pg_indexes WHERE schemaname = current_schema()
ORDER BY 1`;

async function restore({ connect }, name) {
  // A dump changes its session's settings, so it gets a connection that nothing else uses.
  await connect().query(readFileSync(new URL(`formats/${name}`, import.meta.url), "utf8"));
}

postgresTest("a database of schema version 1 opens, and can be read before it is upgraded", async (database) => {
  await restore(database, "schema-1.sql");
  const [listed] = await listSqlWorlds(database.pool);
  expect((await listed.read()).revision).toBe(18);
  await expectFormatStore(sqlWorldPersistence(database.pool).store({ gameId: "formats", serverId: "v1" }));
});

for (const version of [2, 3]) {
  postgresTest(`a database of schema version ${version} opens`, async (database) => {
    await restore(database, `schema-${version}.sql`);
    await expectFormatRecords(sqlPersistence(database.pool));
  });
}

for (const version of [1, 2, 3]) {
  postgresTest(
    `schema ${version}, upgraded, equals a new one, so no released migration has been edited`,
    async (database) => {
      await restore(database, `schema-${version}.sql`);
      await database.pool.query("CREATE SCHEMA fresh");
      const pools = [database.pool, database.connect({ options: "-c search_path=fresh" })];
      for (const pool of pools) await ensureSchema(pool);
      const [upgraded, fresh] = await Promise.all(pools.map(async (pool) => (await pool.query(DEFINITIONS)).rows));
      expect(fresh.length).toBeGreaterThan(30);
      expect(upgraded).toEqual(fresh);
    },
  );
}

postgresTest("a world goes from each kind of store to each, with the same hash and export", async ({ pool }) => {
  const dir = tempTree({});
  await ensureSchema(pool);
  const kinds = {
    memory: (name) => memoryWorldPersistence().store({ gameId: name, serverId: name }),
    file: (name) => fileWorldStore(join(dir, `${name}.jgw`)),
    postgres: (name) => sqlWorldStore(pool, name),
  };
  const definition = defineGame({ name: "traveller" });
  for (const [from, createHome] of Object.entries(kinds)) {
    const home = createHome(from);
    const session = await createHostedWorldSessionAsync({ definition, store: home });
    const { scene, game, rng, sim } = session.runner().context();
    for (const id of ["", "__proto__", "\0", "\ud800", "é😀"]) {
      session.join(`player ${id}`);
      scene.entity.spawn(id, { id, position: [1e4 * rng(), 0, rng()], meta: { [id]: [-0, id] } });
      game.economy.grant(id, id, rng());
      await session.save();
    }
    await session.close();

    const text = await exportWorld(home);
    for (const [to, createStore] of Object.entries(kinds)) {
      const store = createStore(`${from}-to-${to}`);
      await importWorld(store, text);
      expect(await exportWorld(store)).toBe(text);
      const arrived = await createHostedWorldSessionAsync({ definition, store });
      expect(arrived.runner().context().sim.hash()).toBe(sim.hash());
      await arrived.close();
    }
  }
});

postgresTest("a world that a host owns can be exported, but not imported over", async (database) => {
  await restore(database, "schema-1.sql");
  const [host, tool] = [1, 2].map(() =>
    sqlWorldPersistence(database.pool).store({ gameId: "formats", serverId: "v1" }),
  );
  database.defer(host.close);
  expect((await host.claim(anyone)).ok).toBe(true);
  const text = await exportWorld(tool);
  expect(await refusal(importWorld(tool, text, { overwrite: true }))).toMatch("A host has this world");
});
