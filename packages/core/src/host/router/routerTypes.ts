import type { ErrorReporter } from "../../base/errors.js";
import type { Refusal } from "../../base/result.js";
import type { Scheduler } from "../../base/scheduler.js";
import type { RewoundPosition } from "../hostedWorld.js";
import type { Host } from "../hostTypes.js";
import type { PipeData } from "../protocol/pipe.js";
import type { CommandRateLimit } from "../rateWindow.js";

/** Who a client is: their user id, with a new token for them to keep if one was issued. Null turns them away. */
export type Authentication = string | { userId: string; token: string } | null;

/** Checks what a client claims. `userId` is the client's own word, and is `""` if it gave none. */
export type HostRouterAuthenticate = (claim: {
  userId: string;
  token?: string;
}) => Authentication | Promise<Authentication>;

/** What a client can be stopped from doing. `join` covers `joinByCode`, and `runCommand` keys that run commands. */
export type HostCommandOp = "pose" | "runCommand" | "join" | "browse" | "voice" | "chat";

/** Says whether a user may do something. False refuses it as `unauthorized`. */
export type CommandAuthorize = (request: {
  userId: string;
  op: HostCommandOp;
  gameId: string;
  /** A join that names no world is asked about without it, and then with the one that the host picks. */
  serverId?: string;
  command?: string;
  /** With `chat` and `voice`. */
  channelId?: string;
}) => boolean | Promise<boolean>;

/** Checks a command before its world sees it. `input` is as the client sent it. Null lets it through. */
export type CommandValidate = (request: {
  userId: string;
  gameId: string;
  serverId: string;
  command: string;
  input: unknown;
}) => Refusal | null | Promise<Refusal | null>;

/** How often one connection may do each thing. */
export interface CommandLimits {
  /** More are refused as `rate-limited`. A key press that runs a command counts too. */
  readonly runCommand?: CommandRateLimit;
  /** Joins, and subscriptions to the `server` channel. More are refused as `rate-limited`. */
  readonly join?: CommandRateLimit;
  /** Subscriptions to other channels. More are refused as `rate-limited`. */
  readonly subscribe?: CommandRateLimit;
  /** Lists of rooms. More are refused as `rate-limited`. */
  readonly browse?: CommandRateLimit;
  /** Presence poses. More are dropped. */
  readonly pose?: CommandRateLimit;
  /** Voice messages, signalling included. More are refused as `rate-limited`. */
  readonly voice?: CommandRateLimit;
  /** Messages of every kind. More close the connection. */
  readonly message?: CommandRateLimit;
}

/** The limits that a router keeps unless it is given others. */
export const DEFAULT_COMMAND_LIMITS: Required<CommandLimits> = Object.freeze({
  runCommand: { count: 300, perMs: 1000 },
  join: { count: 30, perMs: 10_000 },
  subscribe: { count: 2000, perMs: 10_000 },
  browse: { count: 20, perMs: 10_000 },
  pose: { count: 60, perMs: 1000 },
  voice: { count: 600, perMs: 10_000 },
  message: { count: 5000, perMs: 5000 },
});

/** How a router admits and limits its clients. */
export interface HostRouterOptions {
  readonly host: Pick<Host, "join" | "browse" | "rewind">;
  /** @capability Sign players in with my own accounts */
  readonly authenticate?: HostRouterAuthenticate;
  /** Believes the id that a client claims, unless its transport says that it is on another machine. */
  readonly allowAnonymous?: boolean;
  /** @capability Ban or mute a player */
  readonly authorize?: CommandAuthorize;
  /** @capability Screen every command in one place */
  readonly validate?: CommandValidate;
  /** Each replaces the default of the same name. */
  readonly limits?: CommandLimits;
  /** Replaces the host's grace period for this router's clients. */
  readonly graceMs?: number;
  /** The largest message that a client may send. Defaults to 1 MiB. */
  readonly maxPayloadBytes?: number;
  /** Hears when a hook or a transport throws. Defaults to the console. */
  readonly onError?: ErrorReporter;
  /** Hears of each refusal and eviction that a client is sent. A game's own reason may be any text. */
  readonly onRefusal?: (reason: string) => void;
  /** Real time by default. */
  readonly scheduler?: Scheduler;
}

/** The host's end of one connection, as a server gives it to the router. */
export interface HostRouterTransport {
  send(data: PipeData): void;
  /** `reason` is short and kebab-case. */
  close(reason: string): void;
  /** The bytes that were sent but have not left yet. Without it, a slow client is never noticed. */
  bufferedAmount?(): number;
  /** Promises to keep no binary message once `bufferedAmount` is zero, which lets the host reuse the memory. */
  readonly releasesFrames?: boolean;
  /** Whether the client is on this machine, if that is known. With no `authenticate`, true is enough to be admitted. */
  readonly isLocal?: boolean;
}

/** What a server tells the router of one connection. */
export interface HostRouterConnection {
  handleRaw(data: unknown): void;
  /** The connection has closed. Its players stay in their worlds for the grace period. */
  close(): void;
}

/** Speaks the protocol to clients on behalf of a host. */
export interface HostRouter {
  connect(transport: HostRouterTransport): HostRouterConnection;
  /** The host's clock: the wall clock's milliseconds when the router was made, counted on steadily. Pongs carry it. */
  now(): number;
  /**
   * Where a world's players were at a time of that clock, such as a client's `serverNow()`. It goes no further back
   * than the game's `rewindMs`, nor beyond the last step. A world that is not loaded has none.
   */
  rewind(request: { serverId: string; atMs: number; gameId?: string }): RewoundPosition[];
  /** Closes every connection, and those that come later. */
  close(): void;
}
