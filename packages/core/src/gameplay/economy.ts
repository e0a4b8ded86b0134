import { checkNumber, checkString } from "../base/checkOptions.js";
import { getOwn } from "../codec/plainValue.js";
import type { WorldState } from "../state/worldState.js";

/** `ctx.game.economy`: each user's balances. Amounts must be finite and not negative, or the call throws. */
export interface GameContextEconomy {
  /** On a mirror, other users' balances read as zero unless `replication.wallets` is `"all"`. */
  balance(userId: string, currency: string): number;
  /** @capability Pay a player */
  grant(userId: string, currency: string, amount: number): void;
  /**
   * Gives null, or takes nothing and gives the refusal `insufficient-funds`, which a command can return as its own.
   * @capability Charge a player, or refuse if they cannot pay
   */
  charge(userId: string, currency: string, amount: number): { reason: string } | null;
}

/** Makes `ctx.game.economy`. */
export function createEconomy(state: WorldState, visibility: "owner" | "all"): GameContextEconomy {
  const wallets = state.table<Readonly<Record<string, number>>>({ name: "wallets", visibility });
  const balance = (userId: string, currency: string): number => getOwn(wallets.get(userId), currency) ?? 0;
  const checkAmount = (currency: string, amount: number): number =>
    checkNumber(`An amount of ${JSON.stringify(currency)}`, amount, 0, Number.MAX_SAFE_INTEGER);

  function setBalance(userId: string, currency: string, amount: number): void {
    checkString("A user id", userId);
    checkString("A currency", currency);
    wallets.put(userId, Object.freeze({ ...wallets.get(userId), [currency]: checkAmount(currency, amount) }));
  }

  return {
    balance,
    grant: (userId, currency, amount) =>
      setBalance(userId, currency, balance(userId, currency) + checkAmount(currency, amount)),
    charge(userId, currency, amount) {
      const left = balance(userId, currency) - checkAmount(currency, amount);
      if (left < 0) return { reason: "insufficient-funds" };
      setBalance(userId, currency, left);
      return null;
    },
  };
}
