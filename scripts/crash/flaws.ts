import { setTimeout } from "node:timers/promises";
import type { WorldCommit, WorldPersistence } from "@jgengine/core/runtime/hostedWorldStore";

type Commit = (commit: WorldCommit) => Promise<void>;

/** Faults to plant in a store, each of which the crash test must find. */
export const FLAWS = {
  /** Acknowledges a commit before it is written. */
  "early-ack"(write: Commit): Commit {
    let last: Promise<unknown> = Promise.resolve();
    return async (commit) => {
      last = Promise.all([last, setTimeout(100)])
        .then(() => write(commit))
        .catch(() => {});
    };
  },
  /** Stores a client's first row in the operation ledger, and no later one. */
  "stale-ledger"(write: Commit): Commit {
    const seen = new Set<string>();
    return async (commit) => {
      const rows = commit.rows.filter(({ table, key }) => !table.endsWith("operations") || !seen.has(key));
      for (const { table, key } of rows) if (table.endsWith("operations")) seen.add(key);
      await write({ ...commit, rows });
      // Only a kill between a write and its answer shows the flaw, so that moment is made long.
      await setTimeout(40);
    };
  },
  /** Leaves one wallet out of each commit. */
  "torn-commit"(write: Commit): Commit {
    return (commit) => {
      const torn = commit.rows.find(({ table }) => table.includes("wallet"));
      return write({ ...commit, rows: commit.rows.filter((row) => row !== torn) });
    };
  },
};

export type Flaw = keyof typeof FLAWS;

/** A persistence whose stores have a flaw. */
export function withFlaw(persistence: WorldPersistence, flaw: Flaw): WorldPersistence {
  return {
    ...persistence,
    store(world) {
      const store = persistence.store(world);
      return { ...store, commit: store.commit && FLAWS[flaw](store.commit) };
    },
  };
}
