import type { WorldTopology } from "../persist/records/hostRecords.js";

/** The most members of one room, whose record lists them all. A shared world has no such limit. */
export const JG_MAX_MEMBERS_PER_SERVER = 256;

/** The `slotsPerServer` of a world without a limit. Unlike `Infinity`, it survives JSON. */
export const UNLIMITED_SLOTS = Number.MAX_SAFE_INTEGER;

/** Whether a world of this topology can have that many members. `reason` is a sentence for the developer. */
export function validateSlotsPerServer(
  slotsPerServer: number,
  topology: WorldTopology = "rooms",
): { ok: true } | { ok: false; reason: string } {
  if (!Number.isSafeInteger(slotsPerServer) || slotsPerServer < 1) {
    return { ok: false, reason: `slotsPerServer must be a whole number of at least 1, not ${slotsPerServer}.` };
  }
  if (topology === "shared" || slotsPerServer <= JG_MAX_MEMBERS_PER_SERVER) return { ok: true };
  const limit = `a room holds at most ${JG_MAX_MEMBERS_PER_SERVER} members`;
  return { ok: false, reason: `slotsPerServer is ${slotsPerServer}, but ${limit}. For more, use topology: "shared".` };
}
