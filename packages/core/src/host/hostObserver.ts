import type { MultiplayerRole } from "./protocol/protocol.js";
import type { WorldAddress } from "./roomKeeper.js";

/** What happened in a world. A join is `resumed` if its player was still in the world. */
export type WorldEvent =
  | { readonly event: "world-loaded"; readonly isNew: boolean }
  | { readonly event: "world-unloaded"; readonly reason: string }
  | { readonly event: "joined"; readonly userId: string; readonly role: MultiplayerRole; readonly resumed: boolean }
  | { readonly event: "disconnected" | "left"; readonly userId: string }
  | { readonly event: "ticks-dropped"; readonly ticks: number };

/** Hears what a host does, for metrics and logs. It is called on the tick path, so it must be quick and never throw. */
export interface HostObserver {
  /** One world took one step. */
  onStep(durationMs: number): void;
  /** One world encoded a frame and handed it to its clients. */
  onFrame(durationMs: number): void;
  onEvent(event: WorldEvent & WorldAddress): void;
}

/** A loaded world at this moment. */
export interface WorldCensus extends WorldAddress {
  readonly tick: number;
  /** Those who have a seat. */
  readonly players: number;
  /** Players without a connection, whose grace period is running. */
  readonly away: number;
  readonly spectators: number;
  /** Whether its last write failed. */
  readonly isSaveFailing: boolean;
}

/** A host at this moment. */
export interface HostCensus {
  /** Whether `drain` or `close` was called. */
  readonly isDraining: boolean;
  readonly worlds: readonly WorldCensus[];
}
