import { expect, test } from "bun:test";
import { defineGame } from "@jgengine/core";
import { exportWorld } from "@jgengine/core/runtime/hostedWorldStore";
import { sqlWorldPersistence } from "@jgengine/sql";
import { postgresTest } from "../../../scripts/testing/postgres.fixture.js";
import { faultyLink } from "../../sql/src/faultyLink.fixture.js";
import { folder } from "./testing/atEnd.fixture.js";
import { applied, bank, gold } from "./testing/bank.fixture.js";
import { connect, serve } from "./testing/serve.fixture.js";
import { until } from "./testing/until.fixture.js";
import { useProcesses } from "./testing/useProcesses.fixture.js";

const start = useProcesses();
const OK = { ok: true };
const BANK = { gameId: "bank", serverId: "bank" };
const pay = (world, id) => world.run("transfer", { id, to: "zoe", amount: 1 });

/** These hosts log the faults that they are meant to meet. */
const SILENTLY = ["sh", "-c", 'exec "$@" 2>/dev/null', "sh"];
/** A write that would pass 32 blocks is cut short there, as on a disk that fills. */
const WITH_SMALL_FILES = ["sh", "-c", 'ulimit -f 32; exec "$@"', "sh", ...SILENTLY];

const DROPS = {
  "just before its commit": (write) => write.runWithoutCommit(),
  "just after its commit": (write) => write.commit().then(write.dropClient),
  "before Postgres has seen it": (write) => write.dropClient(),
};

postgresTest(
  "wherever a connection to Postgres drops, the process lives and a command applies once",
  async (database) => {
    const link = await faultyLink(database);
    // With no other write, the one that is intercepted is the command's.
    const host = await start("node", "bankServer", { databaseUrl: link.url, saveIntervalMs: 3_600_000 }, SILENTLY);
    database.defer(host.close);
    const { world } = await connect(Number(await host.nextLine()), "ann");

    link.dropAll();
    expect(await pay(world, "while idle")).toEqual(OK);
    for (const [moment, drop] of Object.entries(DROPS)) {
      const write = link.intercept("jgengine_write");
      const paid = pay(world, moment);
      await drop(await write);
      expect(await paid).toEqual(OK);
    }
    expect(host.process.exitCode).toBeNull();
    await host.close();

    await database.pool.query("UPDATE jgengine_worlds SET lease_until = now()");
    const next = await serve({ persistence: sqlWorldPersistence(database.pool) });
    database.defer(next.close);
    const { ctx } = (await connect(next.port(), "bob")).world;
    expect([applied.ids(ctx).map((id) => applied.read(ctx, id)), gold(ctx, "zoe")]).toEqual([[1, 1, 1, 1], 4]);
  },
);

test("when the system refuses to let files grow, nothing is falsely acknowledged", async () => {
  const settings = { folder: folder(), storeTimeoutMs: 2000 };
  const cramped = await start("node", "bankServer", settings, WITH_SMALL_FILES);
  const { world } = await connect(Number(await cramped.nextLine()), "ann");
  const acknowledged = [];
  let outcome = OK;
  while (outcome.ok && acknowledged.length < 100) {
    const id = String(acknowledged.length).padEnd(1000, ".");
    outcome = await pay(world, id);
    if (outcome.ok) acknowledged.push(id);
  }
  expect([outcome, cramped.process.exitCode]).toMatchObject([{ reason: "outcome-unknown" }, null]);
  expect(acknowledged.length).toBeGreaterThan(5);
  await cramped.close();

  const roomy = await start("node", "bankServer", settings);
  const { world: later } = await connect(Number(await roomy.nextLine()), "bob");
  expect(applied.ids(later.ctx)).toEqual(acknowledged.sort());
  expect(await pay(later, "after")).toEqual(OK);
}, 60_000);

postgresTest(
  "on Postgres, a host that cannot upgrade a world changes nothing, and leaves it to one that can",
  async (database) => {
    const errors = [];
    async function visit(fields) {
      const game = defineGame({ ...bank, ...fields });
      const persistence = sqlWorldPersistence(database.pool, { leaseMs: 3_600_000 });
      const server = await serve({
        persistence,
        resolveGame: () => ({ game }),
        onError: (error) => errors.push(error),
      });
      database.defer(server.close);
      return { server, ...(await connect(server.port(), "ann", { game })) };
    }
    const stored = () => exportWorld(sqlWorldPersistence(database.pool).store(BANK));
    const first = await visit({ version: 2 });
    await pay(first.world, "old");
    await first.server.close();
    await until(() => first.world.status !== "connected");
    await first.world.close();
    const before = await stored();

    const double = (ctx) => ctx.game.economy.grant("zoe", "gold", gold(ctx, "zoe"));
    const broken = { version: 4, migrations: { 3: double, 4: () => JSON.parse("{") } };
    for (const fields of [broken, { version: 1 }]) {
      expect(await visit(fields)).toMatchObject({ reason: "world-unavailable" });
    }
    expect([errors.length, await stored()]).toEqual([2, before]);
    expect(gold((await visit({ version: 4, migrations: { 3: double, 4: double } })).world.ctx, "zoe")).toBe(4);
  },
);
