// What the functions of command worlds and their clients agree on. Ids travel escaped. A call with `packed: true` is
// answered through `packValue`, so that any value arrives exactly, and any other call with a plain Convex value.

import type { JoinOutcome, MatchFilter, Outcome, RoomView, SessionAttributes } from "@jgengine/core/host";
import { packValue } from "../storage/packValue.js";

/** How many chunks one `getChunks` may name. */
export const MAX_CHUNKS_PER_QUERY = 64;
/** How often a client says that it is still there. */
export const KEEP_ALIVE_MS = 60_000;

/** The arguments that every function takes. */
export type CallerArgs = { externalId?: string; packed?: boolean };
/** The arguments of a function of one world. */
export type WorldArgs = CallerArgs & { serverId: string };
/** With the id that a client joined under, a call counts only while that client has the seat. */
export type SeatArgs = WorldArgs & { client?: string };

/** The arguments of `joinServer`. `mode` or `visibility` asks for a new room, as `packedAttributes` does. */
export type JoinServerArgs = CallerArgs & {
  gameId: string;
  serverId?: string;
  mode?: string;
  visibility?: "public" | "private";
  joinCode?: string;
  packedAttributes?: string[];
  role?: "player" | "spectator";
  version?: number;
  client?: string;
};

/** What a user asks of `joinServer`, as game code would see it. */
export interface Visit {
  readonly gameId: string;
  readonly userId: string;
  readonly role: "player" | "spectator";
  readonly serverId?: string;
  readonly code?: string;
  readonly attributes?: SessionAttributes;
}

/** The arguments of the mutation `runCommand`. A retry with the same `opId` applies once. */
export type CommandArgs = SeatArgs & { command: string; input?: unknown; packedInput?: string[]; opId?: string };

/** The arguments of `pushFeedEntry`. */
export type FeedEntryArgs = WorldArgs & { action: string; entry?: unknown; packedEntry?: string[] };

/** The arguments of `browseServers`. */
export type BrowseArgs = CallerArgs & { gameId: string; filter?: MatchFilter; packedFilter?: string[]; limit?: number };

/** How `joinServer` ended. A code that no room has gives `unknown-code`. */
export type JoinServerOutcome =
  | JoinOutcome<{ serverId: string; userId: string; isNew: boolean; room: RoomView }>
  | { readonly ok: false; readonly reason: "unknown-code"; readonly detail?: string };

/** How a command ended: applied, or refused with a reason. */
export type RunCommandOutcome = Outcome;

/** Whether a client has its seat, and if not, why. */
export type SeatStatus = "joined" | "left" | "displaced" | "timed-out" | "not-a-member";

/** A function's result, in the form that its caller asked for. Only the engine's own client asks for the packed one. */
export function answer<T>({ packed }: CallerArgs, value: T): T {
  return packed ? (packValue(value) as T) : value;
}
