import { expect, spyOn } from "bun:test";
import { readFileSync } from "node:fs";
import { defineGame } from "@jgengine/core";
import { createHostedWorldSessionAsync } from "@jgengine/core/runtime/hostedWorldSession";
import { postgresTest } from "../../../scripts/testing/postgres.fixture.js";
import { ensureSchema, sqlWorldPersistence, sqlWorldStore } from "./index.js";
import { anyone, commitOf, numberFrom, recordOf, refusal, until } from "./worlds.fixture.js";

const rowsIn = (pool, table) => numberFrom(pool, `SELECT count(*) FROM jgengine_${table}`);
/** Enough to start a compaction. */
const BULK = "x".repeat(4 * 2 ** 20);

async function savedStore(pool, values) {
  await ensureSchema(pool);
  const store = sqlWorldStore(pool, "world");
  await store.save(recordOf(1, values));
  return store;
}

postgresTest("any pair of ids is a world of its own, and any text is a URL", async ({ pool }) => {
  const texts = [
    "",
    "a",
    "A",
    "a,",
    '","',
    "\0",
    "\ud800",
    "\ufffd",
    "'; DROP TABLE jgengine_rows; --",
    "é".repeat(20_000),
  ];
  const pairs = texts.flatMap((text) => [
    { gameId: text, serverId: "x" },
    { gameId: "x", serverId: text },
  ]);
  const host = sqlWorldPersistence(pool);
  for (const ids of pairs) {
    const store = host.store(ids);
    await store.claim({ ...anyone, publicUrl: ids.serverId });
    await store.save(recordOf(1, ids));
  }
  for (const ids of pairs) {
    expect((await host.store(ids).claim(anyone)).ownerUrl).toBe(ids.serverId);
    expect(await host.store(ids).load()).toEqual(recordOf(1, ids));
  }
  expect(await sqlWorldStore(pool, '["a","x"]').load()).toBeNull();
  await host.close();
});

postgresTest("70,000 entities change in one commit, which no reader sees in part", async ({ pool }) => {
  await ensureSchema(pool);
  const store = sqlWorldStore(pool, "crowd");
  const session = await createHostedWorldSessionAsync({ definition: defineGame({ name: "crowd" }), store });
  const ctx = session.runner().context();
  await session.save();
  for (let i = 0; i < 70_000; i++) ctx.scene.entity.spawn("ant", { position: [i % 300, 0, i / 300] });

  const reader = sqlWorldStore(pool, "crowd");
  const closed = session.close();
  const visible = async () => (await reader.load()).snapshot.entities.length;
  let seen = 0;
  while (seen === 0) seen = await visible();
  expect(seen).toBe(70_000);
  await closed;
  expect(await numberFrom(pool, `SELECT entries FROM jgengine_worlds WHERE name = '"crowd"'`)).toBe(2);
  expect(await rowsIn(pool, "rows")).toBeGreaterThan(70_000);
  const again = await createHostedWorldSessionAsync({ definition: defineGame({ name: "crowd" }), store: reader });
  expect(again.runner().context().sim.hash()).toBe(ctx.sim.hash());
  await again.close();
});

postgresTest("overlapping commits share one write, and a stale one among them is refused alone", async ({ pool }) => {
  const store = await savedStore(pool, {});
  const commits = Array.from({ length: 100 }, (_, i) => store.commit(commitOf(i + 2, { count: i + 1 })));
  const stale = refusal(store.commit(commitOf(50, { count: -1 })));
  await Promise.all([...commits, store.commit(commitOf(102, { last: true }))]);
  expect(await stale).toMatch("builds on revision 49, but 101 is stored");
  expect(await rowsIn(pool, "journal")).toBe(3);
  expect(await store.load()).toEqual(recordOf(102, { count: 100, last: true }));
});

postgresTest("a stored revision never goes down", async ({ pool }) => {
  const store = await savedStore(pool, { a: 1 });
  expect(await refusal(store.save(recordOf(0, {})))).toMatch("below the stored revision 1");
  expect(await refusal(store.commit({ baseRevision: 1, revision: 0, rows: [] }))).toMatch("at least 1, not 0");
  expect(await refusal(store.save(recordOf(Number.NaN, {})))).toMatch("at least 0, not NaN");
  expect(await refusal(sqlWorldStore(pool, "new").commit(commitOf(1, {})))).toMatch("no world is stored");
  expect(await store.load()).toEqual(recordOf(1, { a: 1 }));
});

postgresTest("compaction keeps the newest of each row under its chunk, and no other world's", async ({ pool }) => {
  const store = await savedStore(pool, { kept: -0, moved: 1, gone: 1 });
  await sqlWorldStore(pool, "other").save(recordOf(1, { kept: "other" }));
  await store.commit(commitOf(2, { moved: 2, bulk: BULK }, "0,0"));
  await store.close();
  await store.commit(commitOf(3, { moved: 3, gone: undefined, "\0\ud800": 3 }, "5,5"));
  await store.commit(commitOf(4, { moved: 4, bulk: `${BULK}!` }, "7,7"));
  await store.close();
  expect(await rowsIn(pool, "journal")).toBe(1);
  const placed = "SELECT chunk, count(*)::int FROM jgengine_rows WHERE chunk <> '' GROUP BY chunk ORDER BY chunk";
  expect((await pool.query(placed)).rows).toEqual([
    { chunk: "5,5", count: 1 },
    { chunk: "7,7", count: 2 },
  ]);
  expect(await store.load()).toStrictEqual(recordOf(4, { kept: -0, moved: 4, "\0\ud800": 3, bulk: `${BULK}!` }));
  expect(await sqlWorldStore(pool, "other").load()).toEqual(recordOf(1, { kept: "other" }));
});

/** Starts a compaction and holds it halfway, until the function that this gives is called. */
async function stickCompaction(pool, store) {
  const blocker = await pool.connect();
  await blocker.query("BEGIN; LOCK jgengine_rows IN SHARE MODE");
  await store.commit(commitOf(2, { bulk: BULK, n: 2 }));
  await until(() =>
    numberFrom(pool, "SELECT count(*) FROM pg_locks WHERE relation = 'jgengine_rows'::regclass AND NOT granted"),
  );
  return () => blocker.release(true);
}

postgresTest("commits are acknowledged while a compaction is stuck, and outlast it", async ({ pool }) => {
  const store = await savedStore(pool, {});
  const unstick = await stickCompaction(pool, store);
  await store.commit(commitOf(3, { bulk: undefined, n: 3 }));
  unstick();
  await store.close();
  expect(await rowsIn(pool, "rows")).toBeGreaterThan(0);
  expect(await store.load()).toEqual(recordOf(3, { n: 3 }));
});

postgresTest("a compaction that outlives its owner changes nothing", async ({ pool }) => {
  const [store, heir] = [await savedStore(pool, {}), sqlWorldStore(pool, "world")];
  const unstick = await stickCompaction(pool, store);
  expect((await heir.claim(anyone)).ok).toBe(true);
  unstick();
  await store.close();
  expect(await rowsIn(pool, "rows")).toBe(0);
  expect(await heir.load()).toEqual(recordOf(2, { bulk: BULK, n: 2 }));
  await heir.close();
});

postgresTest("a compaction that fails warns, and commits go on", async ({ pool, defer }) => {
  const store = await savedStore(pool, {});
  const warn = spyOn(process, "emitWarning").mockImplementation(() => {});
  defer(() => warn.mockRestore());
  await pool.query("ALTER TABLE jgengine_rows ADD CONSTRAINT no_room CHECK (false)");
  await store.commit(commitOf(2, { bulk: BULK }));
  await until(() => warn.mock.calls.length > 0);
  await store.commit(commitOf(3, { bulk: undefined }));
  await store.close();
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/Cannot compact the world "world".*no_room/)]]);
  expect(await store.load()).toEqual(recordOf(3, {}));
});

postgresTest("a changed or missing piece is an error, before and after a compaction", async ({ pool }) => {
  const store = await savedStore(pool, { a: 1 });
  await store.commit(commitOf(2, { bulk: BULK }));
  await store.close();
  await store.commit(commitOf(3, { bulk: undefined }));
  const inTransaction = await pool.connect();
  for (const damage of [
    "UPDATE jgengine_rows SET data = '\\x02' WHERE data = '\\x01'",
    "DELETE FROM jgengine_rows WHERE data = '\\x01'",
    "UPDATE jgengine_journal SET data[1] = '\\x02'",
    "DELETE FROM jgengine_journal",
    "DELETE FROM jgengine_worlds",
    "DELETE FROM jgengine_rows WHERE data = '\\x01'; SELECT jgengine_compact(world, epoch) FROM jgengine_worlds",
  ]) {
    await inTransaction.query(`BEGIN; ${damage}`);
    const message = await refusal(sqlWorldStore(inTransaction, "world").load());
    await inTransaction.query("ROLLBACK");
    expect([damage, message]).toEqual([damage, expect.stringContaining("it is damaged")]);
  }
  inTransaction.release();
  expect(await store.load()).toEqual(recordOf(3, { a: 1 }));
});

postgresTest("the manual's statement deletes one world, even a damaged one", async ({ pool }) => {
  const manual = readFileSync(new URL("../../../docs/storage.md", import.meta.url), "utf8");
  const [, statement] = /```sql\n(WITH doomed.*?)```/s.exec(manual);
  const host = sqlWorldPersistence(pool);
  const [doomed, other] = ["eu", "us"].map((serverId) => host.store({ gameId: "coins", serverId }));
  for (const store of [doomed, other]) await store.save(recordOf(1, { a: 1 }));
  await pool.query("SELECT jgengine_compact(world, epoch) FROM jgengine_worlds");
  await doomed.commit(commitOf(2, { a: 2 }));
  await pool.query("UPDATE jgengine_journal SET data[1] = NULL");
  expect(await refusal(doomed.load())).toMatch("it is damaged");
  await pool.query(statement);
  expect([await doomed.load(), await other.load()]).toEqual([null, recordOf(1, { a: 1 })]);
});
