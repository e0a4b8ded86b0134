import type { Outcome, Refusal } from "@jgengine/core/host";
import { refuse } from "@jgengine/core/internal";
import type { QueryMeta } from "convex/server";

/** The largest stored value, as UTF-8 JSON. Changing one reads it twice, within the 16 MiB of a transaction. */
export const MAX_VALUE_BYTES = 4 * 2 ** 20;

/** What some work will use of its transaction. */
export interface Need {
  readonly bytesRead?: number;
  readonly bytesWritten?: number;
  readonly documentsRead?: number;
  readonly documentsWritten?: number;
  readonly databaseQueries?: number;
}

/** What is left over after any `Need`: room for one more document of any size, and for some small ones. */
const RESERVE: Required<Need> = {
  bytesRead: 2 * 2 ** 20,
  bytesWritten: 2 ** 20,
  documentsRead: 256,
  documentsWritten: 256,
  databaseQueries: 64,
};

/** Work would pass a limit of Convex. It is thrown before that work writes, and `refusingLimits` makes it a refusal. */
export class LimitError extends Error {
  constructor(readonly refusal: Refusal) {
    super(`${refusal.reason}: ${refusal.detail}`);
  }
}

/** The first limit of the transaction that leaves no room for `need`, if any. */
export async function findShortage(ctx: { meta: QueryMeta }, need: Need): Promise<keyof Need | undefined> {
  const metrics = await ctx.meta.getTransactionMetrics();
  return (Object.keys(need) as (keyof Need)[]).find(
    (name) => (need[name] ?? 0) + RESERVE[name] > metrics[name].remaining,
  );
}

/** Throws a `LimitError` unless the transaction has room for `need`. It counts what the caller's own code has used. */
export async function requireRoom(ctx: { meta: QueryMeta }, need: Need): Promise<void> {
  const name = await findShortage(ctx, need);
  if (!name) return;
  const detail = `It would pass Convex's limit of ${name} in one transaction. Touch fewer rows, or smaller ones.`;
  throw new LimitError({ reason: "transaction-too-large", detail });
}

/** Runs work that checks its limits before it writes, and gives a `LimitError` as its refusal. */
export async function refusingLimits<T>(work: () => Promise<Outcome<T>>): Promise<Outcome<T>> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof LimitError) return refuse(error.refusal.reason, error.refusal.detail);
    throw error;
  }
}
