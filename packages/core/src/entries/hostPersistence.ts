export {
  OPEN_SERVER_LISTING_LIMIT,
  OPEN_SERVER_LISTING_MAX,
  type ServerListing,
  type ToServerListingOptions,
  toServerListing,
} from "../host/rooms/listings.js";
export { drainPendingLeaderboardIncrements, LEADERBOARD_PENDING_KEY } from "../host/runtime/leaderboardQueue.js";
export * from "../host/runtime/planServerPersist.js";
export { isSnapshotClean } from "../host/runtime/snapshot.js";
export { trimFeedEntries } from "../host/social/feeds/feedPolicy.js";
export {
  FEED_RING_LIMIT,
  type HostPersistence,
  LEADERBOARD_TOP_LIMIT,
  PROFILE_MOVED_CODE,
} from "../persist/records/hostPersistence.js";
export type * from "../persist/records/hostRecords.js";
