import { mkdtempSync, readdirSync, rmSync, statfsSync, statSync } from "node:fs";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { WorldPersistence } from "@jgengine/core/runtime/hostedWorldStore";
import { fileWorldPersistence } from "@jgengine/node";
import { sqlWorldPersistence } from "@jgengine/sql";
import pg from "pg";
import { createScratchDatabase } from "../../testing/createScratchDatabase.js";
import { startPostgres } from "../../testing/startPostgres.js";
import { syncPerCommand, transactionPerCommand } from "./baselines.js";
import type { Bank } from "./transfers.js";

const LINUX_TMPFS = 0x01021994;

/** A place to store worlds, with the plain way of using it that JGengine is compared to. */
export interface Backend {
  createPersistence(): WorldPersistence;
  createBaseline(): Promise<Bank>;
  /** A running total: the size of the files, or what was sent to the database. */
  bytesWritten(): number;
  destroy(): Promise<void>;
}

/** A temporary folder on a real disk. */
export async function fileBackend(): Promise<Backend> {
  if (statfsSync(tmpdir()).type === LINUX_TMPFS) {
    throw new Error(
      `${tmpdir()} is in memory, where fsync does nothing. Set TMPDIR to a folder on a disk, such as /var/tmp.`,
    );
  }
  const folder = mkdtempSync(join(tmpdir(), "jg-durability-"));
  return {
    createPersistence: () => fileWorldPersistence(folder),
    createBaseline: async () => syncPerCommand(join(folder, "baseline.log")),
    bytesWritten: () => readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0),
    destroy: async () => rmSync(folder, { recursive: true, force: true }),
  };
}

/** A scratch database at `DATABASE_URL` or on a throwaway cluster, behind a pool of 10. */
export async function sqlBackend(): Promise<Backend> {
  const cluster = process.env.DATABASE_URL ? undefined : await startPostgres();
  const scratch = await createScratchDatabase(cluster?.url ?? String(process.env.DATABASE_URL));
  const pool = new pg.Pool({ connectionString: scratch.url, max: 10, idleTimeoutMillis: 0 });
  const sockets: Socket[] = [];
  pool.on("connect", (client) => sockets.push((client as unknown as pg.Client).connection.stream as Socket));
  async function destroy(): Promise<void> {
    await pool.end();
    await scratch.drop();
    await cluster?.destroy();
  }

  const off = "SELECT name FROM pg_settings WHERE name IN ('fsync', 'synchronous_commit') AND setting = 'off'";
  const [unsafe] = (await pool.query<{ name: string }>(off)).rows;
  if (unsafe) {
    await destroy();
    throw new Error(`This database has ${unsafe.name} off, so it would acknowledge what is not on its disk.`);
  }
  return {
    createPersistence: () => sqlWorldPersistence(pool),
    createBaseline: () => transactionPerCommand(pool),
    bytesWritten: () => sockets.reduce((sum, socket) => sum + socket.bytesWritten, 0),
    destroy,
  };
}
