import type { WithoutSystemFields } from "convex/server";
import type { GenericId } from "convex/values";
import type { JGDoc, JGMutationCtx } from "../tables/jgengineTables.js";
import { dropValue, prepareValue, storeValue, type ValueWrite } from "./storedValue.js";

/** A write that is planned, so that a transaction can learn whether all of its writes fit before it makes one. */
export interface RowWrite extends ValueWrite {
  run(ctx: JGMutationCtx): Promise<void>;
}

export type RowTable = "jgGameServers" | "jgPlayerProfiles" | "jgWorldChunks";

/**
 * Plans to make `value` the `state` of a document, or with undefined to delete that. It plans nothing if the document
 * has that value at that `gameVersion`, unless `isForced`. It throws, and names `label`, if the document is of a later
 * version, and a `LimitError` if the value is too large.
 */
export function rowWrite<TTable extends RowTable>(
  table: TTable,
  label: string,
  doc: JGDoc<TTable> | null,
  value: object | undefined,
  fields: Omit<WithoutSystemFields<JGDoc<TTable>>, "state">,
  isForced = false,
): RowWrite[] {
  const old = doc as JGDoc<RowTable> | null;
  const previous = old?.state;
  const [saved, version] = [old, fields as Partial<JGDoc<RowTable>>].map((row) => row?.gameVersion ?? 1);
  if (saved > version)
    throw new Error(`${label} is from version ${saved} of the game, and ${version} cannot replace it.`);
  if (value === undefined) return old ? [{ previous, run: (ctx) => deleteRow(ctx, old) }] : [];
  const next = prepareValue(label, value);
  const isSame = previous?.bytes === next.bytes && !previous.rest && previous.json === next.pieces[0];
  if (isSame && saved === version && !isForced) return [];
  async function run(ctx: JGMutationCtx): Promise<void> {
    // Convex's types cannot follow a table that is a type parameter. The caller's `fields` were checked.
    const written = { ...fields, state: await storeValue(ctx, next, previous) } as never;
    if (old) await ctx.db.replace(old._id as GenericId<TTable>, written);
    else await ctx.db.insert(table, written);
  }
  return [{ next, previous, run }];
}

/** Deletes a row's document, and its parts. */
export async function deleteRow(ctx: JGMutationCtx, doc: JGDoc<RowTable>): Promise<void> {
  await dropValue(ctx, doc.state);
  await ctx.db.delete(doc._id);
}

/** Makes writes that are known to fit. */
export async function runWrites(ctx: JGMutationCtx, writes: readonly RowWrite[]): Promise<void> {
  for (const write of writes) await write.run(ctx);
}
