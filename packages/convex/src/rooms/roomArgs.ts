import type { Outcome } from "@jgengine/core/host";
import { v } from "convex/values";
import { MAX_VALUE_BYTES } from "../storage/limits.js";
import { readPacked } from "../storage/packValue.js";

/** The validators of `CallerArgs`. */
export const callerArgs = { externalId: v.optional(v.string()), packed: v.optional(v.boolean()) };
/** The validators of `WorldArgs`. */
export const worldArgs = { ...callerArgs, serverId: v.string() };
/** The validators of `SeatArgs`. */
export const seatArgs = { ...worldArgs, client: v.optional(v.string()) };
/** The validator of what `packValue` gave. */
export const packedArg = v.optional(v.array(v.string()));

/** An argument that comes either packed or as a plain Convex value. */
export function readArg(name: string, packed: string[] | undefined, plain?: unknown): Outcome<{ value: unknown }> {
  return packed ? readPacked(packed, MAX_VALUE_BYTES, name) : { ok: true, value: plain };
}
