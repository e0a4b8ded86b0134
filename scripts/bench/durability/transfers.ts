import { seededRng } from "@jgengine/core";

/** The ids of the players. */
export const PLAYERS: readonly string[] = Array.from({ length: 100 }, (_, i) => `player-${i}`);
/** More than any run can take from one player. */
export const STARTING_GOLD = 1_000_000_000;
const IN_FLIGHT = 10;

/** A payment between two players, by their places in `PLAYERS`. `seq` counts the sender's from 1. */
export interface Transfer {
  readonly from: number;
  readonly to: number;
  readonly amount: number;
  readonly seq: number;
}

/** Something that keeps wallets durably. */
export interface Bank {
  /** Resolves once the transfer and its id are on the disk. */
  transfer(transfer: Transfer): Promise<void>;
  /** Closes, and reads every player's balance back from storage. */
  audit(): Promise<number[]>;
}

/** The players of one bank. */
export interface Customers {
  /** Has each keep ten transfers in flight for `ms`, waits for the last, and gives the transfers per second. */
  pay(ms: number): Promise<number>;
  /** Throws unless storage holds exactly the transfers that were acknowledged. */
  verify(): Promise<void>;
}

/** Makes players who pay the same seeded amounts at any bank. */
export function customersOf(name: string, bank: Bank): Customers {
  const rng = seededRng("durability");
  const expected = PLAYERS.map(() => STARTING_GOLD);
  const sent = PLAYERS.map(() => 0);
  return {
    async pay(ms) {
      const start = performance.now();
      let acknowledged = 0;
      async function keepPaying(from: number): Promise<void> {
        while (performance.now() - start < ms) {
          const to = (from + 1 + Math.floor(rng() * (PLAYERS.length - 1))) % PLAYERS.length;
          const amount = 1 + Math.floor(rng() * 100);
          await bank.transfer({ from, to, amount, seq: ++sent[from] });
          expected[from] -= amount;
          expected[to] += amount;
          acknowledged++;
        }
      }
      await Promise.all(Array.from({ length: PLAYERS.length * IN_FLIGHT }, (_, i) => keepPaying(i % PLAYERS.length)));
      return (1000 * acknowledged) / (performance.now() - start);
    },
    async verify() {
      const stored = await bank.audit();
      const wrong = expected.findIndex((gold, i) => gold !== stored[i]);
      if (wrong >= 0) throw new Error(`${name} stored ${stored[wrong]} for ${PLAYERS[wrong]}, not ${expected[wrong]}.`);
    },
  };
}
