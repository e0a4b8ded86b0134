import { v } from "convex/values";

/** The validators of `CallerArgs`. */
export const callerArgs = { externalId: v.optional(v.string()), packed: v.optional(v.boolean()) };
/** The validators of `WorldArgs`. */
export const worldArgs = { ...callerArgs, serverId: v.string() };
/** The validators of `SeatArgs`. */
export const seatArgs = { ...worldArgs, client: v.optional(v.string()) };
/** The validator of what `packValue` gave. */
export const packedArg = v.optional(v.array(v.string()));
