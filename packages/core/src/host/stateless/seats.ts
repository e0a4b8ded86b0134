import { type Outcome, refuse } from "../../base/result.js";
import { Interest, VIEW_SPAN } from "../../net/interest.js";
import { DEFAULT_CHUNK_SIZE as CHUNK_SIZE } from "../../state/chunks.js";
import { HOST_PREFIX } from "../../state/worldState.js";
import type { WorldPage } from "./worldPages.js";

/** The name of the host's table of seats, by user id. */
export const SEATS = "seats";

/** The page through which a member plays. */
export interface Seat {
  readonly client: string;
  /** The number of the last event from before it joined. */
  readonly since: number;
  /** The chunk that it sees from, so that its view can be loaded without the rest of the world. */
  readonly chunk: string;
}

/** A rectangle of chunks, edges included. */
export interface ChunkArea {
  readonly minX: number;
  readonly minZ: number;
  readonly maxX: number;
  readonly maxZ: number;
}

/** Why a page that does not have a user's seat is turned away. `seat` is the one that the user has, if any. */
export function seatRefusal(seat: object | null | undefined): Outcome<never> {
  return refuse(seat ? "displaced" : "not-a-member");
}

/** The chunks that a page may see into, from the pages that have no chunk. Without an `aoiRadius`, it is all of them. */
export function findViewArea(
  pages: readonly WorldPage[],
  { userId, client }: { userId: string; client: string },
  aoiRadius = Infinity,
): Outcome<{ area?: ChunkArea }> {
  const rows = pages.flatMap(({ table, rows }) => (table === HOST_PREFIX + SEATS ? rows : []));
  const seat = rows.find(([key]) => key === userId)?.[1] as Seat | undefined;
  if (seat?.client !== client) return seatRefusal(seat);
  const interest = new Interest(aoiRadius);
  if (!interest.isLimited) return { ok: true };
  const [x, z] = seat.chunk.split(",").map((index) => Number(index) * CHUNK_SIZE);
  const rings = (at: number): number => {
    const [left, , right] = interest.boundsOf(at);
    return Math.min(VIEW_SPAN >> 1, Math.max(1, Math.ceil(aoiRadius / (right - left))));
  };
  const [first, last] = [interest.keyAt(x, z), interest.keyAt(x + CHUNK_SIZE - 1, z + CHUNK_SIZE - 1)];
  const [minX, minZ] = interest.boundsOf(first, rings(first)).map((edge) => Math.floor(edge / CHUNK_SIZE));
  const [, , maxX, maxZ] = interest.boundsOf(last, rings(last)).map((edge) => Math.ceil(edge / CHUNK_SIZE) - 1);
  return [minX, minZ, maxX, maxZ].every(Number.isFinite)
    ? { ok: true, area: { minX, minZ, maxX, maxZ } }
    : { ok: true };
}
