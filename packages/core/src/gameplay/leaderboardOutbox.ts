import type { LeaderboardIncrement } from "../persist/records/hostRecords.js";
import { HOST_PREFIX, type WorldState } from "../state/worldState.js";

/** Increments that go to the records together, under one id. */
export interface OutboxBatch {
  readonly id: string;
  readonly increments: readonly LeaderboardIncrement[];
  readonly attempt: number;
}

/** What a world owes its leaderboards. It is saved with the world, in the same commits as what earned it. */
export interface LeaderboardOutbox {
  isEmpty(): boolean;
  /**
   * Moves all that is owed into a batch with this id, unless an earlier batch is not yet forgotten: then it gives that.
   * Either way it writes, so the next save fails if the world has passed to another host.
   */
  seal(id: string): OutboxBatch;
  forget(): void;
  /** Removes and gives some of what is owed, for a host that counts it in the transaction that saves the world. */
  take(limit: number): LeaderboardIncrement[];
}

// Host tables are in no hash, so a world replays the same whenever its host happened to empty them.
/** Sums by `[stat, scope, userId]`, so that it stays small even where no host ever empties it. */
export const OWED = { name: `${HOST_PREFIX}leaderboardOwed`, visibility: "nobody" } as const;
const SEALED = { name: `${HOST_PREFIX}leaderboardSealed`, visibility: "nobody" } as const;
const BATCH = "batch";

/** A host's view of a world's outbox. It adds no table to a world that has never scored. */
export function leaderboardOutbox(state: WorldState): LeaderboardOutbox {
  const sealed = (): OutboxBatch | undefined => state.tables.get(SEALED.name)?.get(BATCH) as OutboxBatch | undefined;

  function takeOwed(limit?: number): LeaderboardIncrement[] {
    const owed = state.table<number>(OWED);
    return owed
      .entries()
      .slice(0, limit)
      .map(([key, by]) => {
        const [stat, scope, userId] = JSON.parse(key);
        owed.delete(key);
        return { stat, scope, userId, by };
      });
  }

  return {
    isEmpty: () => !state.tables.get(OWED.name)?.size && !sealed(),
    seal: (id) =>
      state.journal.transact(() => {
        const earlier = sealed();
        const batch = earlier
          ? { ...earlier, attempt: earlier.attempt + 1 }
          : { id, increments: takeOwed(), attempt: 1 };
        state.table<OutboxBatch>(SEALED).put(BATCH, batch);
        return batch;
      }),
    take: takeOwed,
    forget: () => void state.table(SEALED).delete(BATCH),
  };
}
