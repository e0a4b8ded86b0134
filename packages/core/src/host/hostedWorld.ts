import type { Outcome, Refusal } from "../base/result.js";
import type { LeaderboardOutbox } from "../gameplay/leaderboardOutbox.js";
import type { InputFrame, Sight } from "../input/inputFrame.js";
import type { EventCursor } from "../net/eventLog.js";
import type { Watch } from "../net/replicator.js";
import type { FrameSink } from "../net/watcher.js";
import type { SnapshotViewer } from "../sim/worldSnapshot.js";
import type { GameRuntimePlayerView } from "./protocol/protocol.js";
import type { Topic } from "./protocol/topic.js";
import type { RoomShelf } from "./rooms/roomEntry.js";
import type { GameRooms } from "./rooms/roomRules.js";
import type { Subscription } from "./subscription.js";

/** The host's own rows about users, which are saved in the same commits as the world. `undefined` deletes. */
export interface HostRows<T> {
  /** `key` tells apart several rows of one user. */
  get(userId: string, key?: string): T | undefined;
  put(userId: string, value: T | undefined, key?: string): void;
}

/** How often a world is stepped, sent and saved. */
export interface WorldPace {
  /** Undefined if the world has no rate of its own. */
  readonly hz: number | undefined;
  readonly maxCatchUpSteps: number | undefined;
  readonly frameHz: number;
  readonly saveIntervalMs: number;
}

/** Where a player's body was. */
export interface RewoundPosition {
  readonly userId: string;
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** A join or a command that is about to be tried. */
export type Errand = { readonly userId: string } & (
  | { readonly join: "fresh" | "resume" }
  | { readonly command: string; readonly input: unknown }
);

/** A world as JSON, for one viewer. */
export interface WorldView {
  readonly memberUserIds: string[];
  readonly memberCount: number;
  readonly serverState: unknown;
}

/** What only a simulated world has: bodies that input moves, and binary frames. */
export interface LiveParts {
  readonly outbox: LeaderboardOutbox;
  /** A frame replaces those that were queued for later than it. Null lets go of all that the player holds. */
  input(userId: string, frame: InputFrame | null): void;
  /** Whether pressing an action runs a command. */
  runsCommand(action: string): boolean;
  /** Where the members were at a moment between two ticks, or at the nearest that is kept. */
  positionsAt(tick: number): RewoundPosition[];
  /** It reads `viewer.viewpoint` for each frame. The events after `heard` come with the baseline. */
  watch(viewer: SnapshotViewer, sink: FrameSink, heard?: EventCursor): Watch;
  /** Gives whether any client was too far behind to be sent its frame. */
  broadcast(): boolean;
}

/** What only a command world has: rows that are loaded when they are needed. */
export interface PagedParts {
  /** Whether a member's profile is this world's alone, so that they can be in no other of its game. */
  readonly holdsProfiles: boolean;
  /**
   * Calls `work` once the errand's rows are loaded, at once if they are, and after that user's earlier errands. If they
   * could not be, it is told why, and may use only the host's own rows of a member.
   */
  whenLoaded<T>(errand: Errand, work: (failure?: Refusal) => Promise<T>): Promise<T>;
  playerView(userId: string): GameRuntimePlayerView | null;
  /** Follows a row, if the topic is one. `onLoad` is called when a row that it had to wait for has come. */
  follow(topic: Topic, userId: string, onLoad: () => void): Subscription | undefined;
}

/** All that the host needs of a world. Identity, seats, operation ids and retries are the host's business. */
export interface HostedWorld {
  readonly pace: WorldPace;
  /** Whether its store had no record of it. */
  readonly isNew: boolean;
  /** Whether its store is known to hold a record of it by now. Without this, that is taken to be so unless `isNew`. */
  isStored?(): boolean;
  /** The version of its game. */
  readonly version: number;
  /** The digest of its game's scene document, if it has one. */
  readonly scene?: string;
  /** The length of the lease that it was loaded under, if its store has leases. */
  readonly leaseMs: number | undefined;
  /** What its game says of rooms. */
  readonly rooms: GameRooms;
  /** Present if its game has rooms. */
  readonly shelf?: RoomShelf;
  readonly live?: LiveParts;
  readonly paged?: PagedParts;
  members(): readonly string[];
  has(userId: string): boolean;
  join(userId: string): Outcome<{ isNew: boolean }>;
  leave(userId: string): void;
  command(userId: string, name: string, input: unknown, seen?: Sight): Outcome;
  /** Whether a command's sender waits for its writes to be stored. */
  isDurable(name: string): boolean;
  rows<T>(name: string): HostRows<T>;
  /** Makes the writes of `work` part of one commit. */
  atomically<T>(work: () => T): T;
  /** Absent if time does nothing to the world. */
  readonly tick?: (seconds: number) => void;
  /** The number of steps taken. */
  ticks(): number;
  /** Changes when `view` would. */
  revision(): number;
  view(sinceRevision: number | null, viewer: SnapshotViewer): WorldView;
  /** Resolves once all that has been committed is stored. With a `StaleWorldError`, trying again is no use. */
  save(): Promise<void>;
  /** Removes all that is stored of it. Only `release` may follow. Absent if its store cannot. */
  readonly delete?: () => Promise<void>;
  /** Lets go of the world and its store, without saving. */
  release(): Promise<void>;
}
