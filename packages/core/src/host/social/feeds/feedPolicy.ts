import { checkNumber } from "../../../base/checkOptions.js";
import { type Outcome, refuse } from "../../../base/result.js";
import { utf8Length } from "../../../codec/utf8Length.js";
import { FEED_RING_LIMIT } from "../../../persist/records/hostPersistence.js";
import { copyInput } from "../../../sim/copyInput.js";
import { checkBulk, MAX_ID_LENGTH } from "../../protocol/messageLimits.js";

/** Says which feeds may be written. */
export interface FeedWriteGate {
  readonly allowedActions: readonly string[];
  allows(action: string): boolean;
}

/** A feed's newest entries, oldest first. */
export interface GameRuntimeFeedView {
  readonly action: string;
  readonly entries: unknown[];
}

const MAX_ENTRY_BYTES = 4096;

/** Makes an allow-list of feeds. With no actions, it allows nothing. */
export function createFeedWriteGate(allowedActions: readonly string[] = []): FeedWriteGate {
  if (!Array.isArray(allowedActions) || !allowedActions.every(isFeedAction)) {
    const expected = `a list of names of 1 to ${MAX_ID_LENGTH} characters`;
    throw new TypeError(`The allowed feed actions must be ${expected}, not ${JSON.stringify(allowedActions)}.`);
  }
  const allowed = new Set<string>(allowedActions);
  return { allowedActions: Object.freeze([...allowed]), allows: (action) => allowed.has(action) };
}

/** Whether a value can name a feed. */
function isFeedAction(action: unknown): action is string {
  return typeof action === "string" && action.length > 0 && action.length <= MAX_ID_LENGTH;
}

/** A copy of the newest `limit` entries of a feed whose oldest is first. */
export function trimFeedEntries<T>(entries: readonly T[], limit: number = FEED_RING_LIMIT): T[] {
  return entries.slice(Math.max(0, entries.length - Math.floor(checkNumber("A feed's limit", limit, 0))));
}

/** Gives a copy of an entry, if it is plain data that is small enough. */
export function checkFeedEntry(entry: unknown): Outcome<{ entry: unknown }> {
  if (entry === undefined) return refuse("invalid-entry", "An entry cannot be undefined.");
  const copy = copyInput(entry);
  if (!copy.ok) return refuse("invalid-entry", copy.detail?.replace(/^input/, "entry"));
  const json = JSON.stringify({ entry: copy.input });
  if (utf8Length(JSON.stringify(copy.input)) > MAX_ENTRY_BYTES) {
    return refuse("entry-too-large", `An entry may have ${MAX_ENTRY_BYTES} bytes as JSON.`);
  }
  const bulk = checkBulk(json, Infinity);
  return bulk ? refuse("invalid-entry", bulk.detail) : { ok: true, entry: copy.input };
}
