import type { Refusal } from "@jgengine/core";
import { messageOf } from "@jgengine/core/internal";

/** Words a refusal for players. Without an answer, the component's own English is used. */
export type ExplainRefusal = (refusal: Refusal) => string | undefined;

const WORDS = new Map(
  Object.entries({
    unreachable: "The server cannot be reached.",
    "timed-out": "The server did not answer.",
    unauthorized: "You were not let in. If you typed a code, check it.",
    displaced: "You joined from another tab or device.",
    "reload-required": "The game has been updated. Reload the page.",
    "rate-limited": "That was too fast. Wait a moment.",
    full: "There is no room for more players.",
    closed: "The world is closed, or the connection to it is.",
    left: "You have left the game.",
    "invalid-footprint": "That is no place on the map.",
    "not-for-sale": "This land cannot be claimed.",
    "cell-taken": "This land is somebody else's.",
    "cell-occupied": "Something stands there already.",
    "territory-limit": "You own all the land that you may.",
    "insufficient-funds": "You cannot afford it.",
    "no-space": "There is no room for that.",
    "wrong-kind": "That does not go there.",
    "slot-occupied": "That slot is taken.",
  }),
);

/** A sentence for a refusal: the game's, ours, the host's, or else its reason. */
export function explainRefusal(refusal: Refusal, explain?: ExplainRefusal): string {
  return explain?.(refusal) ?? WORDS.get(refusal.reason) ?? refusal.detail ?? `That was refused: ${refusal.reason}.`;
}

/** What a backend threw, as a refusal. Backends put theirs in the error's `cause`. */
export function refusalOfError(error: unknown): Refusal {
  const cause = error instanceof Error ? (error.cause as Partial<Refusal> | undefined) : undefined;
  if (typeof cause?.reason === "string") return { reason: cause.reason, detail: cause.detail };
  return { reason: "failed", detail: messageOf(error) };
}
