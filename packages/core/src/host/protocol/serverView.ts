import type { WorldAddress } from "../roomKeeper.js";
import type { Seat, SeatView } from "../seat.js";
import type { GameRuntimeServerView, JoinServerResult } from "./protocol.js";

/** A seat's view in the form that the JSON API gives. */
export function serverViewOf(
  { gameId, serverId }: WorldAddress,
  { revision, members, sync }: SeatView,
  updatedAt: number,
): GameRuntimeServerView {
  const serverState = { ...sync, revision };
  return { serverId, gameId, revision, memberUserIds: [...members], serverState, updatedAt };
}

/** What a user is told of the seat that they were given. */
export function joinResultOf(userId: string, seat: Seat): JoinServerResult {
  const { serverId, isNew, ticket, leaseMs, storeTimeoutMs } = seat;
  const position = seat.position();
  return {
    serverId,
    isNew,
    ...(position && { tickHz: position.hz }),
    storeTimeoutMs,
    ...(leaseMs !== undefined && { leaseMs }),
    ...(ticket !== undefined && { resumeTicket: { userId, serverId, token: ticket } }),
  };
}
