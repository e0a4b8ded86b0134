export { addToLeaderboard } from "../host/runtime/leaderboardQueue.js";
export {
  createEmptyPlayerRow,
  createEmptyServerRow,
  createRuntimeSnapshot,
  type GameRuntimeSnapshot,
  markAllPlayersDirty,
  markPlayerDirty,
  markServerDirty,
  RUNTIME_SNAPSHOT_VERSION,
  updatePlayer,
  updateServer,
} from "../host/runtime/snapshot.js";
export type * from "../persist/records/runtimeRows.js";
