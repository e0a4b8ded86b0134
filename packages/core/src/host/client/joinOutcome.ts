import type { Refusal } from "../../base/result.js";
import { UNKNOWN_CODE } from "../hostRefusal.js";

const JOIN_REFUSAL_REASONS = [
  "unauthorized",
  "authentication-failed",
  "reload-required",
  "unknown-game",
  "no-spectators",
  "id-taken",
  "join-failed",
  "already-joined",
  "displaced",
  "rate-limited",
  "too-many-worlds",
  "world-unavailable",
  "store-unavailable",
  "world-restarting",
  "wrong-host",
  "server-closing",
  "unreachable",
  "host-left",
  "no-webrtc",
  "timed-out",
  "malformed-message",
  "closed",
  "full",
  "no-such-room",
  "invalid-attributes",
  "weak-code",
  "code-taken",
] as const;

/** Why a join can fail. */
export type JoinRefusalReason = (typeof JOIN_REFUSAL_REASONS)[number];

/** How a join ended. A `switch` over its `reason` can be checked for being complete. */
export type JoinOutcome<T> =
  ({ readonly ok: true } & T) | { readonly ok: false; readonly reason: JoinRefusalReason; readonly detail?: string };

/** A refusal as a join's outcome. Any other reason, such as a newer host's, becomes `closed` and goes into the detail. */
export function joinRefused({ reason, detail }: Refusal): JoinOutcome<never> {
  if (reason === "hello-timeout") return { ok: false, reason: "timed-out" };
  if (reason === UNKNOWN_CODE.reason) return { ok: false, reason: "unauthorized", detail };
  const known = JOIN_REFUSAL_REASONS.find((other) => other === reason);
  if (!known) return { ok: false, reason: "closed", detail: detail ? `${reason}: ${detail}` : reason };
  return { ok: false, reason: known, ...(detail !== undefined && { detail }) };
}
