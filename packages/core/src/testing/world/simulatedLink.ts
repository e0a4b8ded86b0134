import { checkOptions } from "../../base/checkOptions.js";
import { platformScheduler } from "../../base/platformDefaults.js";
import type { Scheduler } from "../../base/scheduler.js";
import type { PipeData, TransportPipeFactory } from "../../host/protocol/pipe.js";
import { seededRng } from "../../math/rng.js";
import {
  changeConditions,
  type LinkConditions,
  type LinkDirection,
  NO_FAULTS,
  PERFECT_LINK,
} from "./linkConditions.js";
import type { ConnectionOwner, FarEnd } from "./linkConnection.js";
import { LinkConnection } from "./linkConnection.js";

/** How a simulated link starts. */
export interface SimulatedLinkOptions extends Partial<LinkConditions> {
  /** Picks the jitter. Defaults to 0. */
  readonly seed?: string | number;
  /** Real time by default. */
  readonly scheduler?: Scheduler;
}

/** One client's network, which lasts through its reconnections. */
export interface SimulatedLink {
  readonly conditions: LinkConditions;
  /** The bytes of the messages that have arrived, each way. */
  readonly bytes: Readonly<Record<LinkDirection, number>>;
  /** Puts a pipe behind this link. Give the result to `connectWorld` as its `pipe`. */
  wrap(pipe: FarEnd): TransportPipeFactory;
  /** Changes some conditions. Messages that are on their way keep their delays. */
  set(changes: Partial<LinkConditions>): void;
  /** Ends the connection. What is on its way is lost, and each end hears of the close after one way's delay. */
  cut(): void;
  /** Closes the client's end alone. The host gets what was on its way, and then the close, only at `heal`. */
  halfOpen(): void;
  /** Ends every fault. Latency and jitter stay. */
  heal(): void;
  /**
   * Calls `listener` as each message is about to arrive, until the function that it gives is called. A `cut` from
   * the listener loses that message.
   */
  tap(listener: (data: PipeData, direction: LinkDirection) => void): () => void;
}

/**
 * Makes a bad network, for a test or to put in front of a real socket.
 * @capability Add lag to a real client
 */
export function createSimulatedLink(options: SimulatedLinkOptions = {}): SimulatedLink {
  checkOptions("createSimulatedLink", options, ["seed", "scheduler", ...Object.keys(PERFECT_LINK)]);
  const { seed = 0, scheduler = platformScheduler, ...initial } = options;
  const random = seededRng(seed);
  const connections = new Set<LinkConnection>();
  const taps = new Set<Parameters<SimulatedLink["tap"]>[0]>();
  const bytes = { up: 0, down: 0 };
  let conditions = changeConditions(PERFECT_LINK, initial);
  const owner: ConnectionOwner = {
    scheduler,
    connections,
    conditions: () => conditions,
    delayMs: () => Math.max(0, conditions.rttMs / 2 + conditions.jitterMs * (random() - 0.5)),
    onArrival(data, direction, size) {
      bytes[direction] += size;
      for (const tap of taps) tap(data, direction);
    },
  };

  function set(changes: Partial<LinkConditions>): void {
    conditions = changeConditions(conditions, changes);
    for (const connection of connections) {
      if (conditions.offline) connection.cut();
      connection.wake();
    }
  }

  return {
    get conditions() {
      return conditions;
    },
    bytes,
    wrap: (pipe) => (handlers) => new LinkConnection(owner, handlers, pipe),
    set,
    cut() {
      for (const connection of connections) connection.cut();
    },
    halfOpen() {
      for (const connection of connections) connection.halfOpen();
    },
    heal() {
      for (const connection of connections) connection.heal();
      set(NO_FAULTS);
    },
    tap(listener) {
      taps.add(listener);
      return () => void taps.delete(listener);
    },
  };
}
