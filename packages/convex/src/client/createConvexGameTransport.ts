import type { GameRuntimeTransport } from "@jgengine/core/host";
import { checkOptions, joinRefused } from "@jgengine/core/internal";
import type { ConvexGameClient, ConvexGameTransportConfig } from "./convexGameClient.js";
import { ConvexSeats, type SeatApi } from "./convexSeats.js";

/**
 * Joins command worlds on Convex and runs their commands, each once. While it is in a world, it tells the deployment so
 * once a minute, and it leaves on `pagehide`.
 */
export function createConvexGameTransport(
  client: ConvexGameClient,
  api: { runtime: SeatApi },
  config: ConvexGameTransportConfig,
): GameRuntimeTransport {
  return transportOf(new ConvexSeats(client, api.runtime, config), config);
}

export function transportOf(seats: ConvexSeats, { gameId }: ConvexGameTransportConfig): GameRuntimeTransport {
  return {
    async joinServer(request) {
      checkOptions("joinServer", request, ["gameId", "serverId", "code", "attributes", "role", "version"]);
      const joined = await seats.join({ ...request, gameId: request.gameId ?? gameId });
      return joined.ok ? joined : joinRefused(joined);
    },
    leaveServer: ({ serverId }) => seats.leave(serverId),
    runCommand: ({ serverId, command, input }) => seats.run(serverId, command, input),
    watchMembership: (serverId, onChange) => seats.watch(serverId, onChange),
  };
}
