import { createDatabase, type Database, type SqlPool } from "./createDatabase.js";
import { LeaseKeeper } from "./leaseKeeper.js";
import { migrate } from "./migrate.js";
import { readOptions, type SqlWorldOptions } from "./sqlWorldOptions.js";

// What a host leaves behind if it dies with the lease of a command world, or of a live one that it never saved.
const SWEEP = "DELETE FROM jgengine_worlds WHERE revision IS NULL AND lease_until < now() - interval '1 day'";
const CHECK = `SELECT current_setting('transaction_read_only') = 'on' AS "isReadOnly" FROM jgengine_schema`;

/** What one host has of a database. */
export interface Connection {
  /** It ensures the schema before its first statement. */
  readonly database: Database;
  readonly leases: LeaseKeeper;
  open(): Promise<void>;
  check(): Promise<void>;
}

/** Wraps the pool and the options that were passed to the function named `caller`. It sends nothing yet. */
export function connect(caller: string, pool: SqlPool, options: SqlWorldOptions): Connection {
  const { leaseMs, timeoutMs } = readOptions(caller, options);
  const direct = createDatabase(caller, pool, timeoutMs);
  let schema: Promise<void> | undefined;

  function prepare(): Promise<void> {
    schema ??= migrate(direct).catch((error: unknown) => {
      schema = undefined;
      throw error;
    });
    return schema;
  }

  const database: Database = (...call) => prepare().then(() => direct(...call));
  return {
    database,
    leases: new LeaseKeeper(database, leaseMs),
    async open() {
      await database("clear abandoned claims", SWEEP);
    },
    async check() {
      const [row] = await database<{ isReadOnly: boolean }>("reach the database", CHECK);
      if (row?.isReadOnly) throw new Error("The database is read-only, as a standby is.");
    },
  };
}
