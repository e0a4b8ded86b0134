import { messageOf } from "@jgengine/core/internal";

/** The part of a `pg` result that is read. */
export interface SqlQueryResult {
  rows: Record<string, unknown>[];
}

/** Anything that runs one statement and commits it, as `pg`'s `Pool` does. */
export interface SqlQueryable {
  query(text: string, params?: unknown[]): Promise<SqlQueryResult>;
}

/** A `pg` pool. It stays the caller's to end, and gains one `error` listener so that a dropped connection is survived. */
export interface SqlPool extends SqlQueryable {
  on?(event: "error", listener: (error: Error) => void): unknown;
}

/** Runs one statement and gives its rows. An error starts with "Cannot" and `action`, and has the driver's as its cause. */
export type Database = <Row>(action: string, statement: string, params?: unknown[]) => Promise<Row[]>;

const MISSING_TABLE_OR_FUNCTION: readonly unknown[] = ["42P01", "42883"];
const guarded = new WeakSet<SqlPool>();

/** Wraps the pool that was passed to the function named `caller`. A statement fails after `timeoutMs` without an answer. */
export function createDatabase(caller: string, pool: SqlPool, timeoutMs: number): Database {
  if (typeof pool?.query !== "function") {
    throw new TypeError(`${caller} takes a pool, such as new pg.Pool({ connectionString }), as its first argument.`);
  }
  // The pool replaces an idle connection that drops, but also emits "error", which ends a process that does not listen.
  if (!guarded.has(pool)) pool.on?.("error", () => {});
  guarded.add(pool);

  return async <Row>(action: string, statement: string, params?: unknown[]) => {
    // By default a pool waits forever, both for a connection and on one that has gone silent.
    let timer: NodeJS.Timeout | undefined;
    const silence = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error(`the database did not answer within ${timeoutMs} ms.`)), timeoutMs);
    });
    try {
      return (await Promise.race([pool.query(statement, params), silence])).rows as Row[];
    } catch (cause) {
      throw new Error(`Cannot ${action}: ${explain(cause)}`, { cause });
    } finally {
      clearTimeout(timer);
    }
  };
}

function explain(error: unknown): string {
  const isMissing = error instanceof Error && "code" in error && MISSING_TABLE_OR_FUNCTION.includes(error.code);
  const advice = ". Call ensureSchema(pool) first on a new database; restore one that held worlds from a backup.";
  return messageOf(error) + (isMissing ? advice : "");
}
