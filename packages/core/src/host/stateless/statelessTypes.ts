import type { Outcome } from "../../base/result.js";
import type { GameContextOptions } from "../../game/contextOptions.js";
import type { InputFrame } from "../../input/inputFrame.js";
import type { ReceivedEvent } from "../../net/eventLog.js";
import type { WorldSnapshot } from "../../sim/worldSnapshot.js";

/** A host lets go of the controls of a page that has sent no frame for this long, as it cannot see one die. */
export const HOLD_MS = 4000;

/** A game, and the pace at which a stateless host runs it. */
export interface StatelessRules extends Omit<GameContextOptions, "player" | "save"> {
  /** Steps in a real second. */
  readonly hz: number;
  /** The most steps of one call. Any more time is lost. */
  readonly maxSteps: number;
  /** How long a member may be silent, and so how long events are kept for them. */
  readonly graceMs: number;
  readonly minPlayersToStart: number;
}

/** A checked frame that came between two calls, with the host's time of its arrival. */
export interface ArrivedInput {
  readonly userId: string;
  readonly atMs: number;
  readonly frame: InputFrame;
}

/** All that one member may know of a stateless world. */
export interface StatelessView {
  readonly version: number;
  /** The digest of the game's scene document, if it has one. */
  readonly scene?: string;
  readonly snapshot: WorldSnapshot;
  /** The latest that they may hear, in order. Each is in several views running. */
  readonly events: readonly ReceivedEvent[];
  /** Whether the world takes no steps until more have joined. */
  readonly isWaiting: boolean;
}

/** What a stateless host tells a player who has joined. */
export interface StatelessSeat {
  readonly serverId: string;
  readonly socialId: string;
  readonly userId: string;
  readonly isNew: boolean;
  readonly hz: number;
  /** The usual time between two batches of steps. */
  readonly tickMs: number;
  readonly graceMs: number;
}

/** One page's place in a world. `client` is its random id. */
export interface SeatAddress {
  readonly serverId: string;
  readonly client: string;
}

/**
 * A client's calls to a stateless host. They reach it in order, and one that rejects may be made again. Without a seat
 * they are refused with `not-a-member`, or with `displaced` if another page of the same user has it.
 */
export interface StatelessLink {
  /** `sent` is the number of this client's last command. */
  join(request: { serverId?: string; client: string; sent: number; version: number }): Promise<Outcome<StatelessSeat>>;
  leave(seat: SeatAddress): Promise<unknown>;
  /** A command's writes reach `watch` before it resolves. */
  run(seat: SeatAddress, seq: number, command: string, input: unknown): Promise<Outcome>;
  /** Says that the page is alive, and with a frame, what its player does. */
  send(seat: SeatAddress, frame?: InputFrame): Promise<Outcome>;
  /** Gives a way to stop. */
  watch(seat: SeatAddress, onView: (view: Outcome<StatelessView>) => void): () => void;
}
