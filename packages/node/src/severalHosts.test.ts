import { expect } from "bun:test";
import { sqlWorldPersistence } from "@jgengine/sql";
import { freePort } from "../../../scripts/testing/localServer.js";
import { postgresClusterTest, postgresTest } from "../../../scripts/testing/postgres.fixture.js";
import { applied, gold, poster } from "./testing/bank.fixture.js";
import { rawSocket, TEXT } from "./testing/rawSocket.fixture.js";
import { connect, serve } from "./testing/serve.fixture.js";
import { until } from "./testing/until.fixture.js";
import { useProcesses } from "./testing/useProcesses.fixture.js";

const start = useProcesses();
const OK = { ok: true };
/** No test could wait for such a lease to run out. */
const LONG_LEASE_MS = 3_600_000;
const urlOf = (port) => `ws://127.0.0.1:${port}`;
const loaded = (...servers) => servers.map(({ host }) => host.worlds().length);
const pay = (world, id) => world.run("transfer", { id, to: "zoe", amount: 1 });

/** A server with a pool of its own. It and its clients close before the database does. */
async function hostOn(database, { leaseMs = LONG_LEASE_MS, ...options } = {}) {
  const port = await freePort();
  const persistence = sqlWorldPersistence(database.connect(), { leaseMs });
  const server = await serve({ persistence, port, publicUrl: urlOf(port), ...options });
  database.defer(server.close);
  return server;
}

async function join(database, userId, ...ports) {
  const joined = await connect(0, userId, { url: ports.map(urlOf) });
  expect(joined).toMatchObject(OK);
  database.defer(joined.world.close);
  return joined.world;
}

/** Locks every world's row, which makes writes hang, until the function that it gives is called. */
async function blockWrites(database) {
  const client = await database.pool.connect();
  await client.query("BEGIN; SELECT FROM jgengine_worlds FOR UPDATE");
  return () => client.query("COMMIT").finally(() => client.release());
}

postgresTest("fifty first joins at two hosts make one world", async (database) => {
  const hosts = [await hostOn(database), await hostOn(database)];
  const joins = Array.from({ length: 50 }, (_, n) => join(database, `user-${n}`, hosts[n % 2].port()));
  const worlds = await Promise.all(joins);
  await until(() => worlds.every(({ ctx }) => ctx.game.players.count() === 50));
  expect(loaded(...hosts).sort()).toEqual([0, 1]);
  expect((await database.pool.query("SELECT FROM jgengine_worlds")).rowCount).toBe(1);
});

postgresTest("an owner that is paused past its lease stores nothing more, and drops its clients", async (database) => {
  const leaseMs = 1000;
  const port = await freePort();
  const paused = await start("node", "bankServer", {
    databaseUrl: database.url,
    leaseMs,
    port,
    publicUrl: urlOf(port),
  });
  database.defer(paused.close);
  await paused.nextLine();
  const heir = await hostOn(database, { leaseMs });
  const ann = await join(database, "ann", port, heir.port());
  // This client never notices silence, so only the old owner can end its seat.
  const loyal = await rawSocket(port);
  await loyal.ask({ t: "hello", userId: "bob" });
  expect(await loyal.ask({ t: "join", gameId: "bank" })).toMatchObject({ result: { leaseMs } });
  await pay(ann, "before");

  paused.process.kill("SIGSTOP");
  const input = { id: "stale", to: "zoe", amount: 1000 };
  loyal.send(JSON.stringify({ v: 1, t: "runCommand", id: 99, serverId: "bank", command: "transfer", input }));
  expect([await pay(ann, "during"), loaded(heir)]).toEqual([OK, [1]]);
  paused.process.kill("SIGCONT");
  const messages = () => loyal.payloadsOf(TEXT).map((payload) => JSON.parse(payload));
  await until(() => messages().some(({ t }) => t === "evicted"));
  expect(messages().slice(2)).toMatchObject([{ t: "evicted", reason: "wrong-host" }]);
  expect(await loyal.ask({ t: "join", gameId: "bank" })).toMatchObject({ url: urlOf(heir.port()), leaseMs });

  await ann.close();
  await heir.drain();
  const { ctx } = await join(database, "cat", port);
  expect([applied.ids(ctx), gold(ctx, "zoe")]).toEqual([["before", "during"], 2]);
});

for (const place of ["the same host", "another host"]) {
  postgresTest(`a join at ${place} while an emptied world is saving finds its newest state`, async (database) => {
    const options = { saveIntervalMs: 3_600_000 };
    const hosts = [await hostOn(database, options), await hostOn(database, options)];
    const ann = await join(database, "ann", hosts[0].port());
    await ann.run("paint", "unsaved");
    const unblock = await blockWrites(database);
    const member = (userId) => hosts[0].host.view({ userId, serverId: "bank" });
    const leaving = ann.close();
    await until(() => !member("ann"));
    const joining = join(database, "bob", hosts[place === "the same host" ? 0 : 1].port());
    await until(() => member("bob"));
    await unblock();
    await leaving;
    const { ctx } = await joining;
    expect([poster.read(ctx, "wall"), ctx.game.players.ids(), loaded(...hosts)]).toEqual(["unsaved", ["bob"], [1, 0]]);
  });
}

postgresTest("drain hands a world back and forth under load, without waiting for a lease", async (database) => {
  const hosts = [await hostOn(database), await hostOn(database), await hostOn(database)];
  const ann = await join(database, "ann", hosts[0].port(), hosts[1].port());
  const outcomes = [];
  let isLoaded = true;
  const lanes = [0, 1, 2].map(async (lane) => {
    for (let n = 0; isLoaded; n++) outcomes.push(await pay(ann, `${lane}-${n}`));
  });
  for (const [index, options] of [undefined, { to: urlOf(hosts[2].port()) }].entries()) {
    await hosts[index].drain(options);
    const goal = outcomes.length + 10;
    await until(() => outcomes.length >= goal);
    expect(loaded(...hosts)).toEqual(hosts.map((_, other) => Number(other === index + 1)));
  }
  isLoaded = false;
  await Promise.all(lanes);
  expect([outcomes, gold(ann.ctx, "zoe")]).toEqual([outcomes.map(() => OK), outcomes.length]);
  expect(await connect(hosts[0].port(), "bob", { serverId: "new" })).toEqual({ ok: false, reason: "server-closing" });
});

postgresTest("while Postgres hangs commands fail, and the world recovers with it", async (database) => {
  const server = await hostOn(database, { storeTimeoutMs: 1000, onError() {} });
  const ann = await join(database, "ann", server.port());
  const unblock = await blockWrites(database);
  const outcomes = [await pay(ann, "sent"), await pay(ann, "unsent")];
  await unblock();
  expect(outcomes).toMatchObject([{ reason: "outcome-unknown" }, { reason: "store-unavailable" }]);
  await until(() => ann.status === "connected");
  expect([await pay(ann, "after"), applied.read(ann.ctx, "unsent")]).toEqual([OK, 0]);
});

postgresClusterTest(
  "while Postgres is down commands and joins fail, and the world recovers with it",
  async (database) => {
    const errors = [];
    const onError = (error) => errors.push(error.message);
    const server = await hostOn(database, { leaseMs: 2000, storeTimeoutMs: 2000, saveIntervalMs: 20, onError });
    const ann = await join(database, "ann", server.port());
    await pay(ann, "before");
    await database.cluster.stop();
    await until(() => errors.length > 0);
    const unavailable = { reason: "store-unavailable" };
    expect([await pay(ann, "held"), await pay(ann, "unsent")]).toMatchObject([unavailable, unavailable]);
    expect(await connect(server.port(), "bob")).toMatchObject(unavailable);
    await database.cluster.start();
    await until(() => ann.status === "connected");
    expect([await pay(ann, "after"), applied.ids(ann.ctx)]).toEqual([OK, ["after", "before"]]);
  },
);
