import { describeValue } from "../../codec/plainValue.js";
import { applyRunReset, clearRunFields, type NormalizedScenarioReset } from "../persistenceScope.js";
import { PROFILE_MOVED_CODE } from "./hostPersistence.js";
import type { GameServerRecord, PlayerProfileRecord } from "./hostRecords.js";
import type { HeldProfile } from "./recordStore.js";
import type { RuntimePlayerRow } from "./runtimeRows.js";

/** The decisions that every `RecordStore` must make alike. Times are in milliseconds. */
export const recordRules = {
  /** Refuses a plan that writes a profile which another world holds. */
  profileMoved(serverId: string, userId: string): Error {
    const message = `Refused to write the world ${describeValue(serverId)}: another world holds the profile of ${describeValue(userId)}.`;
    return Object.assign(new Error(message), { code: PROFILE_MOVED_CODE });
  },

  /** Refuses a change to a world in the name of a game that is not its own. */
  wrongGame(serverId: string, gameId: string): Error {
    return new Error(
      `Refused to write the world ${describeValue(serverId)}: it belongs to another game than ${describeValue(gameId)}.`,
    );
  },

  /** A world's record after a reset. */
  resetServer(record: GameServerRecord, reset: NormalizedScenarioReset, now: number): GameServerRecord {
    const resetPlayer = (player: RuntimePlayerRow): RuntimePlayerRow => {
      const cleared = reset.resetPlayers === "run" ? clearRunFields(player, reset.runFields) : player;
      return reset.wipeServerSession ? clearRunFields(cleared, ["session"]) : cleared;
    };
    const { gameVersion } = record.serverState as { gameVersion?: number };
    const emptied = { entities: [], objects: [], session: {}, ...(gameVersion && { gameVersion }) };
    const players = Object.entries(record.sessionPlayers).map(([userId, player]) => [userId, resetPlayer(player)]);
    return {
      ...record,
      serverState: reset.wipeServerSession ? emptied : record.serverState,
      sessionPlayers: Object.fromEntries(players),
      revision: record.revision + 1,
      updatedAt: now,
    };
  },

  /**
   * A profile of the game after a reset of `servers`, or null if it stays as it is. A reset of one world reaches the
   * profiles that it holds, and those of its members that no world holds.
   */
  resetProfile(
    { record, heldBy }: HeldProfile,
    servers: readonly GameServerRecord[],
    reset: NormalizedScenarioReset,
    now: number,
  ): PlayerProfileRecord | null {
    if (!record || reset.resetPlayers === "none") return null;
    const isReached =
      reset.serverId === null ||
      heldBy === reset.serverId ||
      (heldBy === null && servers.some((server) => server.memberUserIds.includes(record.userId)));
    return isReached ? applyRunReset(record, reset.runFields, now) : null;
  },
};
