import { checkChoice, checkNumber, checkOptions, checkString } from "../../base/checkOptions.js";
import type { LeaderboardIncrement } from "../../persist/records/hostRecords.js";
import { type GameRuntimeSnapshot, updateServer } from "./snapshot.js";

/** The key in `server.session` under which increments wait for the save that applies them. */
export const LEADERBOARD_PENDING_KEY = "leaderboardPending";

/**
 * Adds to a player's total, in the same save as the rest of the command.
 * @capability Rank the players of a command world
 */
export function addToLeaderboard(snapshot: GameRuntimeSnapshot, increment: LeaderboardIncrement): GameRuntimeSnapshot {
  const { increments, session } = drainPendingLeaderboardIncrements(snapshot.server.session);
  return updateServer(snapshot, (server) => ({
    ...server,
    session: { ...session, [LEADERBOARD_PENDING_KEY]: [...increments, checkIncrement(increment)] },
  }));
}

/** Parts a world's session into the increments that wait in it, and the rest. A misshapen increment throws. */
export function drainPendingLeaderboardIncrements(session: Record<string, unknown>): {
  increments: LeaderboardIncrement[];
  session: Record<string, unknown>;
} {
  if (!Object.hasOwn(session, LEADERBOARD_PENDING_KEY)) return { increments: [], session };
  const { [LEADERBOARD_PENDING_KEY]: pending, ...rest } = session;
  if (!Array.isArray(pending)) throw new TypeError(`server.session.${LEADERBOARD_PENDING_KEY} must be a list.`);
  return { increments: pending.map(checkIncrement), session: rest };
}

function checkIncrement(increment: LeaderboardIncrement): LeaderboardIncrement {
  const label = "A leaderboard increment";
  checkOptions(label, increment, ["userId", "stat", "scope", "serverId", "by"]);
  checkString(`${label}: userId`, increment.userId);
  checkString(`${label}: stat`, increment.stat);
  checkString(`${label}: serverId`, increment.serverId ?? "");
  checkChoice(`${label}: scope`, increment.scope, ["global", "server", "profile"]);
  checkNumber(`${label}: by`, increment.by, -Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  return increment;
}
