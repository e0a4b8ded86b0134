import { randomBytes } from "node:crypto";
import { join } from "node:path";
import type { WorldPersistence } from "@jgengine/core/runtime/hostedWorldStore";
import { fileWorldPersistence, type GuestAuthOptions } from "@jgengine/node";
import { sqlWorldPersistence } from "@jgengine/sql";
import pg from "pg";
import type { Settings } from "./readSettings.js";

/** The save, and the secret without which its guests could not come back to it. */
export interface Storage {
  readonly persistence: WorldPersistence;
  readonly guests: GuestAuthOptions;
  /** Call it after the server has closed. */
  close(): Promise<void>;
}

// One transaction. Without the lock, hosts that start together could both try to create the table.
const CREATE_SECRETS = `
  SELECT pg_advisory_xact_lock(hashtext('example_secrets'));
  CREATE TABLE IF NOT EXISTS example_secrets (game text PRIMARY KEY, secret text NOT NULL)`;
const KEEP_FIRST_SECRET = `
  INSERT INTO example_secrets VALUES ($1, $2)
  ON CONFLICT (game) DO UPDATE SET secret = example_secrets.secret RETURNING secret`;

/** Opens the database if there is one, and otherwise the folder. It rejects if the save cannot be read. */
export async function openStorage(gameId: string, { databaseUrl, dataDir, guestSecret }: Settings): Promise<Storage> {
  if (!databaseUrl) {
    const persistence = await checked(gameId, fileWorldPersistence(dataDir));
    const guests = guestSecret ? { secret: guestSecret } : { secretFile: join(dataDir, "guest-secret") };
    return { persistence, guests, async close() {} };
  }
  const pool = new pg.Pool({ connectionString: databaseUrl, connectionTimeoutMillis: 10_000, query_timeout: 30_000 });
  const persistence = await checked(gameId, sqlWorldPersistence(pool));
  return {
    persistence,
    guests: { secret: guestSecret ?? (await sharedSecret(gameId, pool)) },
    close: () => pool.end(),
  };
}

/** A world is loaded on its first join, which is too late to tell whoever started the server that it cannot be. */
async function checked(gameId: string, persistence: WorldPersistence): Promise<WorldPersistence> {
  const store = persistence.store({ gameId, serverId: gameId });
  await store.load();
  await store.close?.();
  return persistence;
}

/** In the database, every host finds the same secret, and every backup has it. */
async function sharedSecret(gameId: string, pool: pg.Pool): Promise<string> {
  await pool.query(CREATE_SECRETS);
  const fresh = randomBytes(32).toString("base64url");
  const { rows } = await pool.query<{ secret: string }>(KEEP_FIRST_SECRET, [gameId, fresh]);
  return rows[0].secret;
}
