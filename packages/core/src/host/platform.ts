import type { Scheduler } from "../base/scheduler.js";
import type { TransportPipeFactory } from "./protocol/pipe.js";

/** Time and chance, as both ends of the protocol are given them. */
export interface Platform {
  /** A `scheduler` option takes its place. */
  readonly scheduler: Scheduler;
  /** Milliseconds since 1970. It may jump, so it only labels things and never paces them. */
  wallClock(): number;
  /** Gives 128 unguessable bits as text. */
  randomId(): string;
  /** Gives a number from 0 up to 1, which need not be secret. */
  random(): number;
}

/** A platform from which hosts can be reached. */
export interface ClientPlatform extends Platform {
  /** Whether a value is a `ws:` or `wss:` URL that `pipeTo` can take. */
  isSocketUrl(url: unknown): url is string;
  pipeTo(url: string): TransportPipeFactory;
}
