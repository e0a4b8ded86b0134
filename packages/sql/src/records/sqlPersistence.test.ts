import { expect } from "bun:test";
import { planScenarioReset } from "@jgengine/core/runtime/persistenceScope";
import { runHostPersistenceConformance } from "@jgengine/core/testing";
import { pgbouncerTest } from "../../../../scripts/testing/pgbouncer.fixture.js";
import { postgresTest } from "../../../../scripts/testing/postgres.fixture.js";
import { points, RecordsTrial } from "../../../core/src/testing/records/recordsTrial.js";
import { faultyLink } from "../faultyLink.fixture.js";
import { listSqlWorlds, sqlPersistence, sqlWorldPersistence } from "../index.js";
import { anyone, numberFrom, pausable, recordOf, refusal, until } from "../worlds.fixture.js";

const sample = new RecordsTrial(null, "sample");
const { gameId, serverId, otherId } = sample;

pgbouncerTest("sqlPersistence passes the conformance suite, through a pooler in transaction mode", async (database) => {
  const pool = database.connect({ connectionString: database.pooledUrl });
  const report = await runHostPersistenceConformance(
    (_name) => {
      const own = pausable(pool);
      return { ...sqlPersistence(own, Date.now, { leaseMs: 1500 }), pause: own.pause };
    },
    { pause: (persistence) => persistence.pause() },
  );
  expect(report.skipped).toEqual([]);
});

postgresTest("wherever its connection drops, a plan that is sent again applies once", async (database) => {
  const link = await faultyLink(database);
  const records = sqlPersistence(link.pool);
  database.defer(records.close);
  await records.claim(serverId, anyone);
  const drops = [
    (write) => write.runWithoutCommit(),
    (write) => write.commit().then(write.dropClient),
    (write) => write.dropClient(),
  ];
  let write = null;
  for (const [index, drop] of drops.entries()) {
    const plan = sample.fullPlan(index + 1, { id: `plan ${index}` });
    const intercepted = link.intercept("jgengine_write_records");
    const saved = refusal(records.savePlan(plan));
    write = await intercepted;
    await drop(write);
    expect(await saved).toMatch("Cannot write the world");
    await records.savePlan(plan);
    await sample.expectFullPlans(records, index + 1);
  }
  // The first copy of the third plan arrives only now, when it is no longer the last.
  await records.savePlan(sample.fullPlan(4, { id: "later" }));
  await write.commit();
  await sample.expectFullPlans(records, 4);
});

postgresTest(
  "two worlds that meet halfway through the same totals, from opposite ends, both finish",
  async ({ pool }) => {
    const records = sqlPersistence(pool);
    const increments = ["ann", "bob", "cat"].map((userId) => points(userId, 1));
    await records.applyLeaderboardIncrements(gameId, increments);
    const blocker = await pool.connect();
    await blocker.query("BEGIN; SELECT FROM jgengine_scores WHERE name LIKE '%bob%' FOR UPDATE");
    const saved = Promise.all([
      records.savePlan(sample.plan({ leaderboard: increments })),
      records.savePlan(
        sample.plan({ leaderboard: increments.toReversed(), server: sample.server({ serverId: otherId }) }),
      ),
    ]);
    const WAITING =
      "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()";
    await until(async () => (await numberFrom(pool, WAITING)) === 2);
    await blocker.query("COMMIT").finally(() => blocker.release());
    await saved;
    expect((await sample.top(records)).map(({ value }) => value)).toEqual([3, 3, 3]);
  },
);

postgresTest("no call reads more rows in a big game than in a small one", async ({ connect }) => {
  const pool = connect({ max: 1 });
  const records = sqlPersistence(pool);
  const READ = `SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class WHERE relname LIKE 'jgengine%'`;
  async function grow(from, to) {
    const ids = Array.from({ length: to - from }, (_, n) => `id ${from + n}`);
    await records.savePlan(
      sample.plan({
        members: ids.map((id) => sample.member(id, false)),
        profiles: ids.map((id) => sample.profile(id, 0)),
        chunks: ids.map((id) => sample.chunk(id, 0)),
        leaderboard: ids.flatMap((id) => [points(id, -1), points(id, 1, { scope: "profile" })]),
      }),
    );
  }
  async function rowsRead() {
    await pool.query("BEGIN");
    const before = await numberFrom(pool, READ);
    await records.savePlan(sample.fullPlan(1));
    await records.takeProfile({ gameId, serverId, userId: "id 1" });
    await records.loadProfile({ gameId, userId: "id 2" });
    await records.loadMember({ serverId, userId: "id 3" });
    await records.loadMembers(serverId);
    await records.loadChunks(serverId, ["id 1", "id 2"]);
    await records.loadChunks(otherId);
    await records.getLeaderboardProfile({ gameId, userId: "id 4" });
    await sample.top(records, 5);
    const read = (await numberFrom(pool, READ)) - before;
    await pool.query("ROLLBACK");
    return read;
  }
  await grow(0, 3000);
  const unanalysed = await rowsRead();
  await pool.query("ANALYZE");
  for (const read of [unanalysed, await rowsRead()]) expect(read).toBeWithin(10, 60);
});

postgresTest("every write waits for the disk, even where synchronous_commit is off", async ({ connect }) => {
  const pool = connect({ max: 1, options: "-c synchronous_commit=off" });
  const records = sqlPersistence(pool);
  await records.open();
  for (const write of [
    () => records.savePlan(sample.plan()),
    () => records.takeProfile({ gameId, serverId, userId: "ann" }),
    () => records.appendFeed({ serverId, action: "chat", entry: 1 }),
    () => records.applyLeaderboardIncrements(gameId, [points("ann", 1)]),
    () => records.resetScenario(planScenarioReset({ gameId })),
  ]) {
    await pool.query("BEGIN");
    await write();
    expect((await pool.query("SHOW synchronous_commit")).rows).toEqual([{ synchronous_commit: "on" }]);
    await pool.query("COMMIT");
  }
});

postgresTest("a world persistence's records are apart from its live worlds, and close with it", async ({ pool }) => {
  const worlds = sqlWorldPersistence(pool);
  expect(await numberFrom(pool, "SELECT count(*) FROM pg_tables WHERE tablename LIKE 'jgengine%'")).toBe(0);
  await worlds.records.claim(serverId, anyone);
  await worlds.records.savePlan(sample.fullPlan(1));
  await worlds.records.saveServer(sample.server({ serverId: otherId }));
  await worlds.store({ gameId, serverId }).save(recordOf(1, {}));
  expect(await listSqlWorlds(pool)).toMatchObject([{ gameId, serverId }]);

  const tool = sqlPersistence(pool);
  const writes = [tool.saveServer(sample.server()), tool.saveChunks(serverId, [])];
  for (const write of writes.map(refusal)) expect(await write).toMatch("a host holds its lease");
  await worlds.close();
  await tool.savePlan(sample.fullPlan(2));
  await sample.expectFullPlans(tool, 2);
});

postgresTest(
  "a reset changes nothing while a host has one of its worlds, and never undoes a write",
  async (database) => {
    let beforeReset = async () => {};
    const query = async (text, params) => {
      if (text.includes("FROM jgengine_reset")) await beforeReset();
      return database.pool.query(text, params);
    };
    const [host, tool] = [sqlPersistence(database.pool), sqlPersistence({ query }, () => 77)];
    const reset = planScenarioReset({ gameId, runFields: ["unlocks"] });
    await host.savePlan(sample.fullPlan(1));
    await host.saveServer(sample.server({ serverId: otherId }));
    await host.claim(otherId, anyone);
    expect(await refusal(tool.resetScenario(reset))).toMatch("a host holds the lease of one of its worlds");
    await host.close();
    await sample.expectFullPlans(tool, 1);

    beforeReset = async () => {
      beforeReset = async () => {};
      await host.saveProfile(sample.profile("ann", 50));
    };
    await tool.resetScenario(reset);
    const { playerState, updatedAt } = await tool.loadProfile({ gameId, userId: "ann" });
    expect([playerState.economy.gold, playerState.unlocks, updatedAt]).toEqual([50, [], 77]);
  },
);

postgresTest("a changed row, a lost table, an overflow and a wrong game are errors", async ({ pool }) => {
  const records = sqlPersistence(pool);
  await records.savePlan(sample.fullPlan(1));
  const huge = [points("bob", Number.MAX_VALUE, { stat: "huge" })];
  await records.applyLeaderboardIncrements(gameId, huge);
  expect(await refusal(records.savePlan(sample.fullPlan(2, { leaderboard: huge })))).toMatch("overflow");
  expect(await refusal(records.saveServer(sample.server({ gameId: "chess" })))).toMatch('another game than "chess"');
  await sample.expectFullPlans(records, 1);

  await pool.query("UPDATE jgengine_chunks SET data = set_byte(data, length(data) - 1, 9)");
  expect(await refusal(records.loadChunks(serverId))).toBe(
    'Cannot load chunks of "sample-world": a row is damaged. Restore it from a backup.',
  );
  await pool.query("DROP TABLE jgengine_profiles");
  expect(await refusal(sqlPersistence(pool).open())).toMatch(/jgengine_profiles.*Restore it from a backup/);
  expect(() => sqlPersistence(pool, { leaseMs: 100 })).toThrow("takes a pool, a clock and options");
});
