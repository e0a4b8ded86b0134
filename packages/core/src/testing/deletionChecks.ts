import { Skip } from "./runChecks.js";
import { entityAt, recordOf, storeRow } from "./sampleWorlds.js";
import { expectLoads, type StoreCheck } from "./storeTrial.js";

/** What a store with `delete` must do. */
export const DELETION_CHECKS: Record<string, StoreCheck> = {
  async "a deleted world loads as null, and may start again from a lower revision"(trial) {
    const store = await trial.open(recordOf(9, [entityAt("crate", 0)]));
    if (!store.delete) throw new Skip("The store has no delete.");
    await store.commit?.({ baseRevision: 9, revision: 10, rows: [storeRow("gold", 1)] });
    await store.delete();
    await store.delete();
    await store.close?.();
    await expectLoads(store, null);
    await store.save(recordOf(1, [storeRow("wood", 2)]));
    await trial.expectStored(store, recordOf(1, [storeRow("wood", 2)]));
  },
};
