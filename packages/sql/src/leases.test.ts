import { expect, mock } from "bun:test";
import { postgresTest } from "../../../scripts/testing/postgres.fixture.js";
import { ensureSchema, sqlWorldPersistence, sqlWorldStore } from "./index.js";
import { anyone, commitOf, numberFrom, pausable, recordOf, refusal, until } from "./worlds.fixture.js";

postgresTest(
  "an owner that wakes after a takeover is told without writing, and its write is refused",
  async ({ pool }) => {
    await ensureSchema(pool);
    const own = pausable(pool);
    const [owner, heir, onLost] = [sqlWorldStore(own, "world", { leaseMs: 100 }), sqlWorldStore(pool, "world"), mock()];
    await owner.claim({ onLost });
    await owner.save(recordOf(1, { by: "owner" }));
    const wake = own.pause();
    await until(async () => (await heir.claim(anyone)).ok);
    wake();
    await until(() => onLost.mock.calls.length > 0);

    expect(await refusal(owner.commit(commitOf(2, { by: "ghost" })))).toMatch("lost ownership");
    await owner.load();
    expect(await refusal(owner.save(recordOf(2, { by: "ghost" })))).toMatch("lost ownership");
    expect(await heir.load()).toEqual(recordOf(1, { by: "owner" }));
    expect(onLost).toHaveBeenCalledTimes(1);
    await heir.close();
  },
);

postgresTest("an owner whose lease ran out goes on if nobody took the world", async ({ pool }) => {
  await ensureSchema(pool);
  const [owner, rival] = [sqlWorldStore(pool, "world"), sqlWorldStore(pool, "world")];
  await owner.claim(anyone);
  await pool.query("UPDATE jgengine_worlds SET lease_until = now() - interval '1 hour'");
  await owner.save(recordOf(1, {}));
  expect(await rival.claim(anyone)).toEqual({ ok: false, leaseMs: 10_000 });
  await owner.close();
});

postgresTest("fifty claims from two hosts on an expired lease make one owner, each time", async ({ pool, connect }) => {
  const hosts = [sqlWorldPersistence(connect()), sqlWorldPersistence(connect())];
  for (let round = 0; round < 5; round++) {
    const stores = Array.from({ length: 50 }, (_, i) => hosts[i % 2].store({ gameId: "game", serverId: "world" }));
    const claims = await Promise.all(stores.map((store) => store.claim(anyone)));
    expect(claims.filter(({ ok }) => ok)).toHaveLength(1);
    const saves = await Promise.allSettled(stores.map((store) => store.save(recordOf(round, {}))));
    expect(saves.map(({ status }) => status === "fulfilled")).toEqual(claims.map(({ ok }) => ok));
    await pool.query("UPDATE jgengine_worlds SET lease_until = now()");
  }
  for (const host of hosts) await host.close();
});

postgresTest("an owner from before a restore is refused, even if its epoch is handed out again", async ({ pool }) => {
  await ensureSchema(pool);
  const [ghost, owner] = [sqlWorldStore(pool, "world"), sqlWorldStore(pool, "world")];
  await ghost.claim(anyone);
  const epoch = await numberFrom(pool, "SELECT epoch FROM jgengine_worlds");
  await pool.query("DELETE FROM jgengine_worlds; ALTER SEQUENCE jgengine_epochs RESTART");
  await owner.claim(anyone);
  expect(await numberFrom(pool, "SELECT epoch FROM jgengine_worlds")).toBe(epoch);
  expect(await refusal(ghost.save(recordOf(1, {})))).toMatch("lost ownership");
  await owner.close();
});

postgresTest("one statement renews all of a host's leases, and a locked world holds up no other", async ({ pool }) => {
  const renewals = [];
  const query = (text, params) => {
    if (text.includes("renewed")) renewals.push(params[0].length);
    return pool.query(text, params);
  };
  const [host, onLost] = [sqlWorldPersistence({ query }, { leaseMs: 300 }), mock()];
  for (let i = 0; i < 20; i++) await host.store({ gameId: "game", serverId: `${i}` }).claim({ onLost });
  const blocker = await pool.connect();
  await blocker.query("BEGIN; SELECT FROM jgengine_worlds LIMIT 1 FOR UPDATE");
  await until(
    async () => (await numberFrom(pool, "SELECT count(*) FROM jgengine_worlds WHERE lease_until > now()")) === 19,
  );
  blocker.release(true);
  expect(renewals.at(-1)).toBe(20);
  await host.close();
  expect(onLost).not.toHaveBeenCalled();
});

postgresTest("a world that was claimed and never saved leaves no row, even if its host died", async ({ pool }) => {
  const [host, dead] = [sqlWorldPersistence(pool), sqlWorldPersistence(pool)];
  await host.store({ gameId: "game", serverId: "closed" }).claim(anyone);
  await dead.store({ gameId: "game", serverId: "abandoned" }).claim(anyone);
  await dead.store({ gameId: "game", serverId: "saved" }).save(recordOf(1, {}));
  await host.close();
  expect(await numberFrom(pool, "SELECT count(*) FROM jgengine_worlds")).toBe(2);
  await pool.query("UPDATE jgengine_worlds SET lease_until = now() - interval '2 days'");
  await host.open();
  expect((await pool.query("SELECT name FROM jgengine_worlds")).rows).toEqual([{ name: '["game","saved"]' }]);
  await dead.close();
});
