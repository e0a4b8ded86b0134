/** Starts the ids under which records know live worlds. No command world's `serverId` may start so. */
export const LIVE_RECORD_PREFIX = "live:";

/** The id under which records know a live world. */
export function liveRecordId({ gameId, serverId }: { gameId: string; serverId: string }): string {
  return LIVE_RECORD_PREFIX + JSON.stringify([gameId, serverId]);
}
