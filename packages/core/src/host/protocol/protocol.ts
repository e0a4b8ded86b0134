// The JSON control messages, which docs/protocol.md describes. World frames travel beside them as binary messages.

import type { InputFrame, Sight } from "../../input/inputFrame.js";
import type { Vec3 } from "../../math/vec3.js";
import type { EventCursor } from "../../net/eventLog.js";
import type { WorldDiff } from "../../net/worldReplication.js";
import type { SessionAttributes } from "../../persist/records/hostRecords.js";
import type { RuntimePlayerRow } from "../../persist/records/runtimeRows.js";
import type { WorldSnapshot } from "../../sim/worldSnapshot.js";
import type { HostRefusal } from "../hostRefusal.js";
import type { MatchFilter } from "../rooms/listings.js";
import type { RoomView } from "../rooms/roomEntry.js";
import type { SocialMessage } from "../social/socialProtocol.js";
import type { Topic } from "./topic.js";

/** A spectator watches, and can neither move nor run commands. */
export type MultiplayerRole = "player" | "spectator";

/** What a client sends. Each message but `input` and `pose` gets one answer, with the same `id`. */
export type WsClientMessage = { v: 1 } & (
  | { t: "ping"; id: number; at: number }
  | { t: "hello"; id: number; userId?: string; token?: string }
  | {
      /** `joinByCode` has a `code` and no `serverId`, and its result is null if no room has that code. */
      t: "join" | "joinByCode";
      id: number;
      gameId: string;
      serverId?: string;
      code?: string;
      attributes?: SessionAttributes;
      role?: MultiplayerRole;
      /** The version of the game that the client was built from. */
      version?: number;
      /** The digest of that game's scene document, if it has one. */
      scene?: string;
      /** The token of a resume ticket. */
      resume?: string;
      /** The client's half of its operation ids, and the highest number that it has sent. */
      client?: string;
      sent?: number;
      /** Counts this client's joins. One that arrives after a later one has its seat is refused. */
      attempt?: number;
      /** Asks for binary frames. One world on a connection may have them. */
      frames?: boolean;
      /** The last event that its frames accounted for, so that it is sent those after. */
      heard?: EventCursor;
      /** Where a spectator looks from. */
      viewpoint?: Vec3;
    }
  | { t: "browse"; id: number; gameId: string; filter?: MatchFilter; limit?: number }
  | { t: "leave"; id: number; serverId: string }
  | { t: "runCommand"; id: number; serverId: string; command: string; input?: unknown; opId?: string; seen?: Sight }
  | { t: "viewpoint"; id: number; serverId: string; viewpoint: Vec3 }
  | { t: "input"; serverId: string; frame: InputFrame }
  | ({ t: "subscribe" | "unsubscribe"; id: number; serverId: string } & Topic)
  | SocialMessage
);

/** What a host sends. A refusal with `id` 0 answers a message that had none. */
export type WsServerMessage = { v: 1 } & (
  | { t: "pong"; id: number; at: number; serverAt: number; tick?: number; hz?: number }
  | ({ t: "reply"; id: number } & ({ ok: true; result?: unknown } | ({ ok: false } & HostRefusal)))
  | ({ t: "update"; serverId: string; data: unknown } & Topic)
  | ({ t: "evicted"; serverId: string } & HostRefusal)
);

/** The result of `hello`. */
export interface HelloResult {
  /** Who the host takes the client to be. */
  userId: string;
  /** A credential that the host issued, to be sent from now on. */
  token?: string;
  maxPayloadBytes: number;
  /** How fast the connection may run commands. */
  commandLimit?: { count: number; perMs: number };
}

/** Lets a client that lost its connection take its place back within the grace period. */
export interface ResumeTicket {
  userId: string;
  serverId: string;
  token: string;
}

/** The result of `join`. */
export interface JoinServerResult {
  serverId: string;
  isNew: boolean;
  resumeTicket?: ResumeTicket;
  /** The room at that moment, if the game has rooms. */
  room?: RoomView;
  /** The length of the host's lease on the world, if it has one. After so long a silence, try another host. */
  leaseMs?: number;
  /** The world's steps in a second, if its host runs it in real time. */
  tickHz?: number;
  /** How long commands should wait while the host's store is down. */
  storeTimeoutMs: number;
}

/** A world's state as JSON: whole, or what changed since the view before. */
export type WorldSyncFrame =
  { kind: "baseline"; revision: number; snapshot: WorldSnapshot } | { kind: "diff"; revision: number; diff: WorldDiff };

/** A world as one member sees it through the JSON API. A command world's `TState` is its `RuntimeServerRow`. */
export interface GameRuntimeServerView<TState = WorldSyncFrame> {
  serverId: string;
  gameId: string;
  revision: number;
  /** A command world lists at most 256. */
  memberUserIds: string[];
  memberCount: number;
  serverState: TState;
  /** When the view was made, in milliseconds of the host's wall clock. */
  updatedAt: number;
}

/** A player's own row in a command world. */
export interface GameRuntimePlayerView {
  userId: string;
  gameId: string;
  playerState: RuntimePlayerRow;
  /** When the view was made, in milliseconds of the host's wall clock. */
  updatedAt: number;
}
