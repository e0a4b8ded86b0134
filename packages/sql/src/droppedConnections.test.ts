import { expect, mock } from "bun:test";
import { postgresTest } from "../../../scripts/testing/postgres.fixture.js";
import { faultyLink } from "./faultyLink.fixture.js";
import { ensureSchema, sqlWorldStore } from "./index.js";
import { anyone, commitOf, numberFrom, recordOf, refusal, until } from "./worlds.fixture.js";

/** An owner behind a faulty link that has saved revision 1, and a store that sees the database directly. */
async function linkedWorld(database, options = {}) {
  await ensureSchema(database.pool);
  const link = await faultyLink(database);
  const [store, onLost] = [sqlWorldStore(link.pool, "world", options), mock()];
  database.defer(() => store.close().then(() => expect(onLost).not.toHaveBeenCalled()));
  await store.claim({ onLost });
  await store.save(recordOf(1, { gold: 1 }));
  return { link, store, direct: sqlWorldStore(database.pool, "world") };
}

postgresTest("a connection that drops while idle goes unnoticed", async (database) => {
  const { link, store, direct } = await linkedWorld(database);
  link.dropAll();
  await until(() => link.pool.totalCount === 0);
  await store.commit(commitOf(2, { gold: 2 }));
  expect(await direct.load()).toEqual(recordOf(2, { gold: 2 }));
});

postgresTest("a write whose backend is ended while it waits fails, and can be made again", async (database) => {
  const { store, direct } = await linkedWorld(database);
  const blocker = await database.connect().connect();
  await blocker.query("BEGIN; SELECT FROM jgengine_worlds FOR UPDATE");
  const failed = refusal(store.commit(commitOf(2, { gold: 2 })));
  const endWaiting = `SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity
    WHERE datname = current_database() AND wait_event_type = 'Lock'`;
  await until(() => numberFrom(database.pool, endWaiting));
  expect(await failed).toMatch('Cannot write the world "world": terminating connection');
  blocker.release(true);
  expect(await direct.load()).toEqual(recordOf(1, { gold: 1 }));
  await store.commit(commitOf(2, { gold: 2 }));
  expect(await direct.load()).toEqual(recordOf(2, { gold: 2 }));
});

postgresTest("a connection that drops just before the commit stores nothing", async (database) => {
  const { link, store, direct } = await linkedWorld(database);
  const held = link.intercept("jgengine_write");
  const failed = refusal(store.commit(commitOf(2, { gold: 2 })));
  await (await held).runWithoutCommit();
  expect(await failed).toMatch("Cannot write");
  expect(await direct.load()).toEqual(recordOf(1, { gold: 1 }));
  await store.commit(commitOf(2, { gold: 2 }));
  expect(await direct.load()).toEqual(recordOf(2, { gold: 2 }));
});

postgresTest("a commit whose answer is lost is stored once, and a save goes on from it", async (database) => {
  const { link, store, direct } = await linkedWorld(database);
  const held = link.intercept("jgengine_write");
  const failed = refusal(store.commit(commitOf(2, { gold: 2 })));
  await (await held).commit();
  (await held).dropClient();
  expect(await failed).toMatch("Cannot write");
  expect(await direct.load()).toEqual(recordOf(2, { gold: 2 }));
  expect(await refusal(store.commit(commitOf(2, { gold: 3 })))).toMatch("builds on revision 1, but 2 is stored");
  await store.save(recordOf(3, { gold: 3 }));
  expect(await direct.load()).toEqual(recordOf(3, { gold: 3 }));
});

postgresTest("a write that was given up on and arrives late cannot undo a newer one", async (database) => {
  const { link, store, direct } = await linkedWorld(database);
  const held = link.intercept("jgengine_write");
  const failed = refusal(store.save(recordOf(2, { gold: "stale" })));
  (await held).dropClient();
  expect(await failed).toMatch("Cannot write");
  await store.save(recordOf(2, { gold: "fresh" }));
  await (await held).commit();
  expect(await direct.load()).toEqual(recordOf(2, { gold: "fresh" }));
});

postgresTest("a write on a connection that has gone silent times out, and the next takes another", async (database) => {
  const { link, store, direct } = await linkedWorld(database, { timeoutMs: 1500 });
  void link.intercept("jgengine_write");
  expect(await refusal(store.commit(commitOf(2, { gold: 2 })))).toMatch("did not answer within 1500 ms");
  await store.save(recordOf(3, { gold: 3 }));
  expect(await direct.load()).toEqual(recordOf(3, { gold: 3 }));
});

postgresTest("a claim whose answer is lost can be made again, or given up by closing", async (database) => {
  await ensureSchema(database.pool);
  const link = await faultyLink(database);
  for (const next of ["claim", "close"]) {
    const [store, rival] = [sqlWorldStore(link.pool, next), sqlWorldStore(database.pool, next)];
    const held = link.intercept("jgengine_claim");
    const failed = refusal(store.claim(anyone));
    await (await held).commit();
    (await held).dropClient();
    expect(await failed).toMatch("Cannot claim");
    expect((await rival.claim(anyone)).ok).toBe(false);
    if (next === "claim") expect((await store.claim(anyone)).ok).toBe(true);
    await store.close();
    expect((await rival.claim(anyone)).ok).toBe(true);
    await rival.close();
  }
});
