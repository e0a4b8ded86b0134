import type { GameContext } from "@jgengine/core";
import { OPENING_BALANCE, timesApplied, USERS } from "./bank.js";

/** A transfer as its client knows it. */
export interface Transfer {
  readonly id: string;
  readonly from: string;
  readonly to: string;
  readonly amount: number;
  /** `"ok"`, or the reason of its refusal. */
  readonly answer: string;
}

/** Compares a stored world with what its clients were told, and gives a sentence for each promise that was broken. */
export function audit(stored: GameContext, transfers: readonly Transfer[]): string[] {
  const problems: string[] = [];
  const times = ({ id }: Transfer): number => timesApplied(stored, id);
  const forbid = (what: string, isBroken: (transfer: Transfer) => boolean): void => {
    const broken = transfers.filter(isBroken);
    if (broken.length > 0) problems.push(`${broken.length} ${what}, such as ${JSON.stringify(broken[0])}.`);
  };
  forbid("acknowledged transfers are missing", (transfer) => transfer.answer === "ok" && times(transfer) === 0);
  forbid("transfers were applied more than once", (transfer) => times(transfer) > 1);
  forbid(
    "refused transfers were applied",
    (transfer) => transfer.answer !== "ok" && transfer.answer !== "outcome-unknown" && times(transfer) > 0,
  );

  const balanceOf = (userId: string): number => stored.game.economy.balance(userId, "gold");
  const total = USERS.reduce((sum, userId) => sum + balanceOf(userId), 0);
  const openingTotal = USERS.length * OPENING_BALANCE;
  if (total !== openingTotal) problems.push(`The total is ${total}, not ${openingTotal}.`);
  for (const userId of USERS) {
    const sign = ({ from, to }: Transfer): number => Number(to === userId) - Number(from === userId);
    const due = transfers.reduce((sum, next) => sum + sign(next) * next.amount * times(next), OPENING_BALANCE);
    if (balanceOf(userId) !== due) problems.push(`${userId} has ${balanceOf(userId)}, but the transfers make ${due}.`);
  }
  return problems;
}
