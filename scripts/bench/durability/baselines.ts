import { closeSync, fdatasyncSync, openSync, readFileSync, writeSync } from "node:fs";
import type pg from "pg";
import { type Bank, PLAYERS, STARTING_GOLD, type Transfer } from "./transfers.js";

/** A log with one write and one sync per transfer. Its calls block, which spares it the trips to the thread pool. */
export function syncPerCommand(path: string): Bank {
  const file = openSync(path, "a");
  return {
    async transfer(transfer) {
      writeSync(file, `${JSON.stringify(transfer)}\n`);
      fdatasyncSync(file);
    },
    async audit() {
      closeSync(file);
      const balances = PLAYERS.map(() => STARTING_GOLD);
      for (const line of readFileSync(path, "utf8").trimEnd().split("\n")) {
        const { from, to, amount }: Transfer = JSON.parse(line);
        balances[from] -= amount;
        balances[to] += amount;
      }
      return balances;
    },
  };
}

// The wallets are locked in the order of their ids, so that transfers cannot deadlock.
const TRANSFER = `
WITH locked AS (
  SELECT id FROM wallets WHERE id IN ($1, $2) ORDER BY id FOR UPDATE
), recorded AS (
  INSERT INTO operations VALUES ($1, $4)
)
UPDATE wallets SET gold = gold + CASE id WHEN $1 THEN -$3::integer ELSE $3 END WHERE id = ANY (ARRAY(TABLE locked))`;

/** One transaction per transfer, at its cheapest: a single prepared statement, so one round trip. */
export async function transactionPerCommand(pool: pg.Pool): Promise<Bank> {
  await pool.query(`
    CREATE TABLE wallets (id integer PRIMARY KEY, gold bigint NOT NULL CHECK (gold >= 0));
    CREATE TABLE operations (sender integer, seq integer, PRIMARY KEY (sender, seq));
    INSERT INTO wallets SELECT generate_series(0, ${PLAYERS.length - 1}), ${STARTING_GOLD}`);
  return {
    async transfer({ from, to, amount, seq }) {
      await pool.query({ name: "transfer", text: TRANSFER, values: [from, to, amount, seq] });
    },
    async audit() {
      const { rows } = await pool.query<{ gold: string }>("SELECT gold FROM wallets ORDER BY id");
      return rows.map(({ gold }) => Number(gold));
    },
  };
}
