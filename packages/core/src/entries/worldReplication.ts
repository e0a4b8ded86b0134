export {
  applyWorldDiff,
  createWorldReplicator,
  diffSnapshots,
  type WorldDiff,
  type WorldReplicator,
} from "../net/worldReplication.js";
