import { checkChoice, checkNumber, checkOptions, checkString } from "../base/checkOptions.js";
import type { LeaderboardScope } from "../persist/records/hostRecords.js";
import { type HasState, STATE } from "../state/worldState.js";
import { OWED } from "./leaderboardOutbox.js";

/** A typed handle to one stat's leaderboards. It holds no state. */
export interface LeaderboardHandle {
  readonly stat: string;
  /** Adds to a player's total. It is undone with a command that refuses, and otherwise counted once, crash or not. */
  add(ctx: HasState, userId: string, by: number): void;
}

const SCOPES: readonly LeaderboardScope[] = ["global", "server", "profile"];

/**
 * Defines a stat that players are ranked by, in each of `scopes`, by default all three. A host keeps the totals, and
 * game code cannot read them: keep what the rules need in a store.
 * @capability Rank players on a leaderboard in a live world
 */
export function defineLeaderboard(
  stat: string,
  options: { readonly scopes?: readonly LeaderboardScope[] } = {},
): LeaderboardHandle {
  const label = `Leaderboard "${checkString("A leaderboard's stat", stat)}"`;
  if (stat.length === 0 || stat.length > 256) throw new RangeError(`${label}: a stat has 1 to 256 characters.`);
  checkOptions(label, options, ["scopes"]);
  const scopes = [...new Set(options.scopes ?? SCOPES)].map((scope) => checkChoice(`${label}: a scope`, scope, SCOPES));
  if (scopes.length === 0) throw new TypeError(`${label} needs at least one scope.`);
  return {
    stat,
    add(ctx, userId, by) {
      checkString(`${label}: userId`, userId);
      checkNumber(`${label}: the amount`, by, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
      const owed = ctx[STATE].table<number>(OWED);
      for (const scope of scopes) {
        const key = JSON.stringify([stat, scope, userId]);
        owed.put(key, (owed.get(key) ?? 0) + by);
      }
    },
  };
}
