import { checkWhole } from "@jgengine/core/internal";
import { makeFunctionReference, type RegisteredMutation } from "convex/server";
import { getDocumentSize, type Value, v } from "convex/values";
import { internalMutation } from "../tables/functionBuilders.js";
import type { JGMutationCtx } from "../tables/jgengineTables.js";

/** Deleting a document reads it again, so this leaves half of a transaction's 16 MiB. */
const MAX_BATCH_BYTES = 4 * 2 ** 20;

/** One batch of a sweep. `remaining` says that there is more to delete. */
export type SweepResult = { deleted: number; remaining: boolean };

/** A sweep, for a cron to call. `batchSize` is from 1 to 1,000, and defaults to 256. */
export type SweepMutation = RegisteredMutation<"internal", { batchSize?: number }, Promise<SweepResult>>;

/** The first `limit` documents of a query, or fewer if they are so large, and whether those are not all. */
export async function takeBatch<TDoc extends Record<string, Value | undefined>>(
  documents: AsyncIterable<TDoc>,
  limit: number,
): Promise<{ batch: TDoc[]; remaining: boolean }> {
  const batch: TDoc[] = [];
  let bytes = 0;
  for await (const doc of documents) {
    if (batch.length >= limit || bytes >= MAX_BATCH_BYTES) return { batch, remaining: true };
    batch.push(doc);
    bytes += getDocumentSize(doc as Record<string, Value>);
  }
  return { batch, remaining: false };
}

/** Removes one batch of a query's documents. */
export async function sweepBatch<TDoc extends Record<string, Value | undefined>>(
  documents: AsyncIterable<TDoc>,
  remove: (doc: TDoc) => Promise<void>,
  batchSize = 256,
): Promise<SweepResult> {
  const { batch, remaining } = await takeBatch(documents, checkWhole("batchSize", batchSize, 1, 1000));
  for (const doc of batch) await remove(doc);
  return { deleted: batch.length, remaining };
}

/** A mutation that sweeps one batch, and schedules itself while more remains, so that no backlog outgrows its cron. */
export function sweepMutation(sweep: (ctx: JGMutationCtx, batchSize?: number) => Promise<SweepResult>): SweepMutation {
  return internalMutation({
    args: { batchSize: v.optional(v.number()) },
    async handler(ctx, args) {
      const result = await sweep(ctx, args.batchSize);
      if (result.remaining) await runAgain(ctx, args);
      return result;
    },
  });
}

/** Schedules the mutation that is running, whatever the name that it was exported under. */
export async function runAgain(ctx: JGMutationCtx, args: Record<string, number | undefined>): Promise<void> {
  const { name } = await ctx.meta.getFunctionMetadata();
  await ctx.scheduler.runAfter(0, makeFunctionReference<"mutation">(name), args);
}
