import { expect, mock } from "bun:test";
import { sweepEmptyRooms } from "../../../scripts/testing/emptyRooms.fixture.js";
import { postgresClusterTest, postgresTest } from "../../../scripts/testing/postgres.fixture.js";
import { sqlWorldPersistence } from "./index.js";

const ids = { gameId: "bank", serverId: "eu" };
const record = { revision: 1, snapshot: { store: [["gold", 5]] } };

postgresTest("a world passes from one host to the next when the first closes", async ({ pool, connect }) => {
  const [first, second] = [sqlWorldPersistence(pool), sqlWorldPersistence(connect())];
  await Promise.all([first.open(), second.open()]);
  const [owner, heir, onLost] = [first.store(ids), second.store(ids), mock()];
  expect(await owner.claim({ publicUrl: "ws://a", onLost })).toEqual({ ok: true, leaseMs: 10_000 });
  expect(await owner.load()).toBeNull();
  await owner.save(record);
  expect(await heir.claim({ onLost })).toEqual({ ok: false, leaseMs: 10_000, ownerUrl: "ws://a" });

  await first.close();
  expect((await heir.claim({ onLost })).ok).toBe(true);
  expect(await heir.load()).toEqual(record);
  await expect(owner.save({ ...record, revision: 2 })).rejects.toThrow("lost ownership");
  await second.close();
  expect(onLost).not.toHaveBeenCalled();
});

postgresTest("a deleted room leaves no row, and only a world's holder can delete it", async ({ pool }) => {
  const tables = ["worlds", "rows", "journal", "servers", "plans", "members"];
  const count = async (table) => (await pool.query(`SELECT FROM jgengine_${table}`)).rowCount;
  await sweepEmptyRooms(sqlWorldPersistence(pool), async () => expect(await count("servers")).toBe(2));
  expect(await Promise.all(tables.map(count))).toEqual(tables.map(() => 0));

  const [owner, other] = [sqlWorldPersistence(pool), sqlWorldPersistence(pool)];
  const store = owner.store(ids);
  await Promise.all([store.claim({ onLost() {} }), owner.records.claim("den", { onLost() {} })]);
  await store.save(record);
  await expect(other.store(ids).delete()).rejects.toThrow("a host holds its lease");
  await expect(other.records.deleteServer("den")).rejects.toThrow("a host holds its lease");
  expect(await store.load()).toEqual(record);
  await owner.close();
});

postgresClusterTest(
  "an owner keeps its world through a crash and a restart of Postgres",
  async ({ connect, cluster }) => {
    // With this setting an ordinary transaction is acknowledged long before it reaches the log.
    const pool = connect({ options: "-c synchronous_commit=off" });
    const persistence = sqlWorldPersistence(pool);
    const [store, onLost] = [persistence.store(ids), mock()];
    await store.claim({ onLost });
    await store.save(record);
    await store.commit({ baseRevision: 1, revision: 2, rows: [{ table: "store", key: "gold", chunk: "", value: 6 }] });

    await cluster.crash();
    await expect(store.save({ ...record, revision: 3 })).rejects.toThrow('Cannot write the world ["bank","eu"]');
    await cluster.start();
    expect(await store.load()).toEqual({ revision: 2, snapshot: { store: [["gold", 6]] } });
    await cluster.restart();
    await store.save({ ...record, revision: 3 });
    expect(await store.load()).toEqual({ ...record, revision: 3 });
    await persistence.close();
    expect(onLost).not.toHaveBeenCalled();
  },
);
