import type { Refusal } from "../../base/result.js";
import { utf8Length } from "../../codec/utf8Length.js";

/** The largest message that a host takes unless it is told otherwise, in bytes. */
export const DEFAULT_MAX_PAYLOAD_BYTES = 1_048_576;
/** The longest user, game or server id. */
export const MAX_ID_LENGTH = 256;
/** The longest key of a chunk. It has room for an id behind a prefix, as in `roles:<userId>`. */
export const MAX_CHUNK_KEY_LENGTH = 512;
/** The longest credential. */
export const MAX_TOKEN_LENGTH = 16_384;
const MAX_DEPTH = 64;

/** Why a host would refuse a message for its size or depth, or null. Clients ask too, so that they never send one. */
export function checkBulk(json: string, maxBytes: number): Refusal | null {
  // UTF-8 takes one to three bytes for each UTF-16 unit, so most messages need no counting.
  if (json.length > maxBytes || (json.length * 3 > maxBytes && utf8Length(json) > maxBytes)) {
    return { reason: "payload-too-large", detail: `A message may have ${maxBytes} bytes.` };
  }
  // Most messages have too few brackets to be too deep, and finding those is far quicker than reading every character.
  if (countUpTo(MAX_DEPTH + 1, json, "{") + countUpTo(MAX_DEPTH + 1, json, "[") <= MAX_DEPTH) return null;
  let depth = 0;
  let inString = false;
  for (let at = 0; at < json.length; at++) {
    const char = json[at];
    if (char === "\\") at++;
    else if (char === '"') inString = !inString;
    else if (inString) continue;
    else if (char === "]" || char === "}") depth--;
    else if ((char === "[" || char === "{") && ++depth > MAX_DEPTH) {
      return { reason: "too-deep", detail: `A message may nest ${MAX_DEPTH} levels.` };
    }
  }
  return null;
}

function countUpTo(most: number, text: string, char: string): number {
  let count = 0;
  for (let at = text.indexOf(char); at >= 0 && count < most; at = text.indexOf(char, at + 1)) count++;
  return count;
}
