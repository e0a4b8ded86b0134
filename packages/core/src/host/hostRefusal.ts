import type { Refusal } from "../base/result.js";

/** Why a host refuses a join or ends a seat. With `wrong-host`, it also says what it knows of the world's owner. */
export interface HostRefusal extends Refusal {
  /** Where to ask next. */
  readonly url?: string;
  /** How long the owner keeps the world after its last sign of life. */
  readonly leaseMs?: number;
  /** When a seat ends: the ids of its unanswered operations that are known never to have run. */
  readonly unapplied?: readonly string[];
}

/** The store refused, or did not answer in time. */
export const STORE_UNAVAILABLE: Refusal = {
  reason: "store-unavailable",
  detail: "The server cannot reach the place where it keeps the world.",
};

/** A load that failed in a way that clients may be told of. A host logs it if it has a `cause`. */
export class LoadError extends Error {
  constructor(
    readonly refusal: HostRefusal,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** A save that the store will never take, as the world holds something that has since changed there. */
export class StaleWorldError extends Error {}
