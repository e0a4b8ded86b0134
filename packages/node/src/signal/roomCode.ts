import { createHash } from "node:crypto";
import { normalizeJoinCode } from "@jgengine/core/internal";

/** Crockford's, which has no letter that looks like a digit. */
const ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/**
 * A host's public identity and its code, which are both digests of its secret key. So a host gets its code back from
 * an endpoint that has restarted, and knowing a code does not let anyone host under it.
 */
export function identityOf(key: string): { hostId: string; code: string } {
  const digest = createHash("sha256").update(key).digest();
  const letters = Array.from(digest.subarray(0, 8), (byte) => ALPHABET[byte & 31]).join("");
  return { hostId: digest.toString("base64url"), code: `${letters.slice(0, 4)}-${letters.slice(4)}` };
}

/** A code as it is compared, with the letters that people take for digits put right. */
export function readCode(typed: string): string {
  return normalizeJoinCode(typed).replace(/O/g, "0").replace(/[IL]/g, "1");
}
