import type { Outcome } from "../base/result.js";
import type { InputFrame, Sight } from "../input/inputFrame.js";
import type { EventCursor } from "../net/eventLog.js";
import type { Watch } from "../net/replicator.js";
import type { FrameSink } from "../net/watcher.js";
import type { HostedWorldSync } from "../net/worldMirror.js";
import type { SnapshotViewer } from "../sim/worldSnapshot.js";

/** Rows of the host's own, which are saved in the same commits as the world. `undefined` deletes. */
export interface HostRows<T> {
  get(key: string): T | undefined;
  put(key: string, value: T | undefined): void;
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

/** All that the host needs of a world. Identity, seats, operation ids and retries are the host's business. */
export interface HostedWorld {
  readonly pace: WorldPace;
  /** Whether its store had no record of it. */
  readonly isNew: boolean;
  /** Whether its store is known to hold a record of it by now. Without this, that is taken to be so unless `isNew`. */
  isStored?(): boolean;
  /** The version of its game. */
  readonly version: number;
  /** The length of the lease that it was loaded under, if its store has leases. */
  readonly leaseMs: number | undefined;
  members(): readonly string[];
  join(userId: string): Outcome<{ isNew: boolean }>;
  leave(userId: string): void;
  /** A frame replaces those that were queued for later than it. Null lets go of all that the player holds. */
  input(userId: string, frame: InputFrame | null): void;
  /** Whether pressing an action runs a command. */
  runsCommand(action: string): boolean;
  command(userId: string, name: string, input: unknown, seen?: Sight): Outcome;
  /** Whether a command's sender waits for its writes to be stored. */
  isDurable(name: string): boolean;
  rows<T>(name: string): HostRows<T>;
  /** Makes the writes of `work` part of one commit. */
  atomically<T>(work: () => T): T;
  tick(seconds: number): void;
  /** The number of steps taken. */
  ticks(): number;
  /** Where the members were at a moment between two ticks, or at the nearest that is kept. */
  positionsAt(tick: number): RewoundPosition[];
  /** It reads `viewer.viewpoint` for each frame. The events after `heard` come with the baseline. */
  watch(viewer: SnapshotViewer, sink: FrameSink, heard?: EventCursor): Watch;
  broadcast(): void;
  revision(): number;
  sync(sinceRevision: number | null, viewer: SnapshotViewer): HostedWorldSync;
  /** Resolves once all that has been committed is stored. */
  save(): Promise<void>;
  /** Lets go of the world and its store, without saving. */
  release(): Promise<void>;
}
