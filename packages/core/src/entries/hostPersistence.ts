export {
  OPEN_SERVER_LISTING_LIMIT,
  OPEN_SERVER_LISTING_MAX,
  type ServerListing,
  type ToServerListingOptions,
  toServerListing,
} from "../host/rooms/listings.js";
