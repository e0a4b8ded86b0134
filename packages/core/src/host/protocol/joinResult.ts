import type { Seat } from "../seat.js";
import type { JoinServerResult } from "./protocol.js";

/** What a user is told of the seat that they were given. */
export function joinResultOf(userId: string, seat: Seat): JoinServerResult {
  const { serverId, isNew, ticket, leaseMs, storeTimeoutMs } = seat;
  const position = seat.position();
  const room = seat.roomView();
  return {
    serverId,
    isNew,
    ...(position && { tickHz: position.hz }),
    storeTimeoutMs,
    ...(room && { room }),
    ...(leaseMs !== undefined && { leaseMs }),
    ...(ticket !== undefined && { resumeTicket: { userId, serverId, token: ticket } }),
  };
}
