export {
  type BrowseOptions,
  browseSessions,
  findByJoinCode,
  type MatchFilter,
  type SessionListing,
} from "../host/rooms/listings.js";
