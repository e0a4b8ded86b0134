import { afterAll, test } from "bun:test";
import pg from "pg";
import { createScratchDatabase } from "./createScratchDatabase.js";
import { findPostgres, HOW_TO_GET_POSTGRES, type PostgresCluster, startPostgres } from "./startPostgres.js";

/** What a test gets. Everything is undone when it ends, in reverse order. */
export interface TestDatabase {
  /** An empty database that is this test's alone. */
  readonly url: string;
  readonly pool: pg.Pool;
  /** Opens another pool, on `url` unless the config names another. It has no `error` listener while the test runs. */
  connect(config?: pg.PoolConfig): pg.Pool;
  defer(undo: () => unknown): void;
}

let shared: Promise<PostgresCluster> | undefined;

/**
 * A test with a database of its own, on the server at `DATABASE_URL` or else on a throwaway cluster that the tests of
 * a file share. Without Postgres it is skipped, or fails if `CI=true`.
 */
export function postgresTest(name: string, run: (database: TestDatabase) => Promise<void>, timeoutMs = 60_000): void {
  const { DATABASE_URL } = process.env;
  afterAll(async () => {
    const cluster = shared?.catch(() => undefined);
    shared = undefined;
    await (await cluster)?.destroy();
  });
  testNeeding(DATABASE_URL || findPostgres() ? null : HOW_TO_GET_POSTGRES, name, timeoutMs, async (defer) => {
    if (!DATABASE_URL) shared ??= startPostgres();
    const scratch = await createScratchDatabase(DATABASE_URL || (await shared).url);
    defer(scratch.drop);
    await run(databaseAt(scratch.url, defer));
  });
}

/** A test with a whole cluster of its own, to stop, crash and start. `DATABASE_URL` cannot stand in for that. */
export function postgresClusterTest(
  name: string,
  run: (database: TestDatabase & { cluster: PostgresCluster }) => Promise<void>,
  timeoutMs = 60_000,
): void {
  const advice = "This test restarts its server, so it needs PostgreSQL installed (`sudo apt-get install postgresql`).";
  testNeeding(findPostgres() ? null : advice, name, timeoutMs, async (defer) => {
    const cluster = await startPostgres();
    defer(cluster.destroy);
    await run({ ...databaseAt(cluster.url, defer), cluster });
  });
}

/** Skips a test with `advice` on getting what it lacks, or fails it if `CI=true`. */
export function testLacking(name: string, advice: string): void {
  if (process.env.CI === "true") {
    test(name, () => Promise.reject(new Error(advice)));
  } else {
    console.warn(`Skipping "${name}": ${advice}`);
    test.skip(name, () => {});
  }
}

function testNeeding(advice, name, timeoutMs, run) {
  if (advice) return testLacking(name, advice);
  const runAndUndo = async () => {
    await using undo = new AsyncDisposableStack();
    await run((step) => undo.defer(step));
  };
  test(name, runAndUndo, timeoutMs);
}

function databaseAt(url, defer): TestDatabase {
  const connect = (config = {}) => {
    const pool = new pg.Pool({ connectionString: url, ...config });
    defer(() => pool.on("error", () => {}).ending || pool.end());
    return pool;
  };
  return { url, pool: connect(), connect, defer };
}
