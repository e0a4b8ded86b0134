export { JG_MAX_MEMBERS_PER_SERVER, validateSlotsPerServer } from "../game/roomCapacity.js";
export * from "../host/rooms/hostPolicy.js";
