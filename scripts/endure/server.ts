// A host under test. It takes one request on each line of its input, answers each with a line, and ends with its input.
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { createWorldGameServer, fileWorldPersistence, type WorldGameServer } from "@jgengine/node";
import { sqlWorldPersistence } from "@jgengine/sql";
import pg from "pg";
import type { HostSettings } from "./enduringHost.js";
import type { Reading } from "./judge.js";
import { town } from "./town.js";

const { port, store, leaks }: HostSettings = JSON.parse(process.argv[2]);
const pool = "databaseUrl" in store ? new pg.Pool({ connectionString: store.databaseUrl }) : undefined;
const folder = "folder" in store ? store.folder : "";
let server: WorldGameServer | undefined;
let failures = 0;

async function open(): Promise<null> {
  await server?.close();
  server = createWorldGameServer({
    resolveGame: () => ({ game: town }),
    persistence: pool ? sqlWorldPersistence(pool) : fileWorldPersistence(folder),
    authenticate({ token }) {
      if (leaks) setInterval((kept) => kept, 1e9, new Uint8Array(100_000));
      return token ?? null;
    },
    graceMs: 2000,
    port,
    onError(error, source) {
      failures++;
      console.error(source, error);
    },
  });
  await server.start();
  return null;
}

async function read(): Promise<Reading> {
  const storeBytes = pool ? await bytesOfRows(pool) : bytesOfFiles(folder);
  globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  const descriptors = existsSync("/proc/self/fd") ? readdirSync("/proc/self/fd").length : 0;
  const handles = descriptors + process.getActiveResourcesInfo().length;
  return { memoryBytes: heapUsed + external, handles, storeBytes, failures };
}

function bytesOfFiles(path: string): number {
  // Compaction may remove a file between the listing and the look.
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.size ?? 0;
  return readdirSync(path).reduce((sum, name) => sum + bytesOfFiles(join(path, name)), 0);
}

/** Live rows only: what dead ones take is up to Postgres's vacuum. */
async function bytesOfRows(database: pg.Pool): Promise<number> {
  const tables = await database.query("select relid::regclass::text as name from pg_stat_user_tables");
  let sum = 0;
  for (const { name } of tables.rows) {
    sum += Number((await database.query(`select sum(pg_column_size(t.*)) as bytes from ${name} t`)).rows[0].bytes);
  }
  return sum;
}

for await (const request of createInterface(process.stdin)) {
  console.log(JSON.stringify(await (request === "open" ? open() : read())));
}
process.exit();
