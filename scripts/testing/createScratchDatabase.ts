import { randomBytes } from "node:crypto";
import pg from "pg";

/** An empty database with a random name. */
export interface ScratchDatabase {
  readonly url: string;
  /** Drops it, ending any connection that is left. */
  drop(): Promise<void>;
}

/** Creates a database beside the one at `serverUrl`, whose data is never touched. */
export async function createScratchDatabase(serverUrl: string): Promise<ScratchDatabase> {
  const name = `jgengine_scratch_${randomBytes(8).toString("hex")}`;
  const url = new URL(serverUrl);
  url.pathname = `/${name}`;
  await runOnce(serverUrl, `CREATE DATABASE ${name} TEMPLATE template0 ENCODING 'UTF8'`);
  return { url: url.href, drop: () => runOnce(serverUrl, `DROP DATABASE ${name} WITH (FORCE)`) };
}

async function runOnce(connectionString: string, statement: string): Promise<void> {
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: 10_000 });
  await client.connect();
  await client.query(statement).finally(() => client.end());
}
