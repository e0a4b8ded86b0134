import { DEFAULT_MAX_PAYLOAD_BYTES, type Outcome } from "@jgengine/core/host";
import {
  exactJson,
  messageOf,
  refuse,
  type SeatAddress,
  type StatelessLink,
  type StatelessView,
} from "@jgengine/core/internal";
import type { ApiFromModules } from "convex/server";
import {
  type ConvexGameClient,
  type ConvexGameTransportConfig,
  claimOf,
  watchConvexQuery,
} from "../client/convexGameClient.js";
import { escapeText } from "../storage/escapeText.js";
import { findTooLong, unpackValue } from "../storage/packValue.js";
import type { createHostedGameServerFunctions } from "./createHostedGameServerFunctions.js";

type Functions = Omit<ReturnType<typeof createHostedGameServerFunctions>, "tickHostedWorlds" | "helpers">;

/** References to the public functions of `createHostedGameServerFunctions`, such as a generated `api.hosted`. */
export type ConvexHostedApi = ApiFromModules<{ hosted: Functions }>["hosted"];

/** One client's calls to those functions. */
export function createHostedLink(
  client: ConvexGameClient,
  api: ConvexHostedApi,
  config: ConvexGameTransportConfig,
): StatelessLink {
  const caller = { gameId: escapeText(config.gameId), ...claimOf(config) };
  const at = (seat: SeatAddress) => ({ ...caller, serverId: escapeText(seat.serverId), client: seat.client });
  return {
    async join({ serverId, ...request }) {
      const named = serverId === undefined ? {} : { serverId: escapeText(serverId) };
      return unpackValue(await client.mutation(api.joinServer, { ...caller, ...request, ...named }));
    },
    leave: (seat) => client.mutation(api.leaveServer, at(seat)),
    async run(seat, seq, command, input) {
      const text = input === undefined ? undefined : exactJson(input);
      const tooLong = findTooLong(text?.length ?? 0, DEFAULT_MAX_PAYLOAD_BYTES);
      if (tooLong) return tooLong;
      const args = { ...at(seat), seq, command: escapeText(command), ...(text !== undefined && { input: text }) };
      return unpackValue(await client.mutation(api.runCommand, args));
    },
    send: async (seat, frame) =>
      unpackValue(await client.mutation(api.sendInput, { ...at(seat), ...(frame && { frame: exactJson(frame) }) })),
    watch: (seat, onView) =>
      watchConvexQuery(client, api.getWorld, at(seat), unpackValue<Outcome<StatelessView>>, onView, (error) =>
        onView(refuse("world-unavailable", messageOf(error))),
      ),
  };
}
