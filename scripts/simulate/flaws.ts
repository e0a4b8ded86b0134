import type { GameContext } from "@jgengine/core";
import type { HostedWorldStore, StoredRow } from "@jgengine/core/runtime/hostedWorldStore";
import type { TransportPipeFactory } from "@jgengine/ws";
import { SECRET_PREFIX, visits } from "./market.js";

/** A bug to plant, by wrapping a part of the system or by writing to the healed world. */
export interface Flaw {
  store?(store: HostedWorldStore): HostedWorldStore;
  pipe?(pipe: TransportPipeFactory): TransportPipeFactory;
  meddle?(ctx: GameContext): void;
}

const losingRows = (isLost: (row: StoredRow) => boolean): Flaw => ({
  store: ({ commit, ...store }) => ({
    ...store,
    commit: commit && ((change) => commit({ ...change, rows: change.rows.filter((row) => !isLost(row)) })),
  }),
});

const losingMessages = (containing: string, { andCloses = false } = {}): Flaw => ({
  pipe: (open) => (handlers) => {
    const pipe = open(handlers);
    return { send: (data) => data.includes(containing) || pipe.send(data), close: () => andCloses || pipe.close() };
  },
});

/** Bugs that the simulation must find. */
export const FLAWS: Readonly<Record<string, Flaw>> = {
  /** Stores the first row of each client's operations, and no later one. */
  "stale-ledger": losingRows(({ table, value }) => table.endsWith("operations") && Object(value).highest > 0),
  "torn-commit": losingRows(({ table, key }) => table.includes("wallet") && key.includes("bob")),
  "lost-receipts": losingRows(({ table }) => table.includes("vaults")),
  "lost-command": losingMessages('"command":"moveStall"'),
  /** The host is never told that a client has gone. */
  "leaked-seat": losingMessages('"t":"leave"', { andCloses: true }),
  "frozen-mirror": {
    pipe: (open) => (handlers) => {
      let frames = 0;
      return open({
        ...handlers,
        onMessage: (data) => (typeof data === "string" || frames++ < 20) && handlers.onMessage(data),
      });
    },
  },
  "second-hook": { meddle: (ctx) => void visits.update(ctx, "ann", (marks) => `+${marks}`) },
  gossip: { meddle: (ctx) => ctx.game.store.set("gossip", `${SECRET_PREFIX}ann`) },
};
