import type { Refusal } from "../base/result.js";

/** Why a host refuses a join or ends a seat. With `wrong-host`, it also says what it knows of the world's owner. */
export interface HostRefusal extends Refusal {
  /** Where to ask next. */
  readonly url?: string;
  /** With `already-joined`: the world that the connection is in. */
  readonly serverId?: string;
  /** How long the owner keeps the world after its last sign of life. */
  readonly leaseMs?: number;
  /** When a seat ends: the ids of its unanswered operations that are known never to have run. */
  readonly unapplied?: readonly string[];
}

/** Done, with the fields of `T`, or refused by a host. */
export type HostOutcome<T> = ({ readonly ok: true } & T) | ({ readonly ok: false } & HostRefusal);

/** The store refused, or did not answer in time. */
export const STORE_UNAVAILABLE: Refusal = {
  reason: "store-unavailable",
  detail: "The server cannot reach the place where it keeps the world.",
};

/** No room has the code. Only `joinByCode` tells this apart, as null. */
export const UNKNOWN_CODE: Refusal = { reason: "unknown-code", detail: "No room has that code." };

/** An outcome as any other join gives it: an unknown code is as `unauthorized` as a wrong one. */
export function hideUnknownCode<T>(outcome: HostOutcome<T>): HostOutcome<T> {
  return outcome.ok || outcome.reason !== UNKNOWN_CODE.reason ? outcome : { ...outcome, reason: "unauthorized" };
}

/** A refusal as an error, for calls that have no outcome to give. It is the error's `cause`. */
export function refusalError(refusal: HostRefusal, what = "The request"): Error {
  return new Error(`${what} was refused: ${refusal.reason}. ${refusal.detail ?? ""}`.trim(), { cause: refusal });
}

/** Gives an outcome that is `ok`, and throws one that is not as a `refusalError`. */
export function requireOk<T>(what: string, outcome: HostOutcome<T>): T {
  if (outcome.ok) return outcome;
  throw refusalError(outcome, what);
}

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

/** A refusal as an outcome. */
export function refused(refusal: HostRefusal): { readonly ok: false } & HostRefusal {
  return { ...refusal, ok: false };
}
