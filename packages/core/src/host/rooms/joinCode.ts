import { seededRng } from "../../math/rng.js";

const ALPHABET = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
/** Far more than any code with its padding. It bounds the work that a client can ask for. */
const MAX_TYPED_LENGTH = 512;
const RUNS = ["ABCDEFGHIJKLMNOPQRSTUVWXYZ", "01234567890", "QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"];

/** A code as it is compared: without case, spaces, dashes or the invisible marks that come with pasted text. */
export function normalizeJoinCode(code: string): string {
  return code
    .slice(0, MAX_TYPED_LENGTH)
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[\s\p{Pd}\p{Cf}_]/gu, "");
}

/** Whether two codes are the same but for their form. It takes no less time for a worse guess. Blanks match nothing. */
export function isSameJoinCode(joinCode: string | undefined, suppliedCode: string | undefined): boolean {
  const expected = normalizeJoinCode(joinCode ?? "");
  const supplied = normalizeJoinCode(suppliedCode ?? "");
  let difference = expected.length ^ supplied.length;
  for (let i = 0; i < expected.length; i++) difference |= expected.charCodeAt(i) ^ supplied.charCodeAt(i);
  return difference === 0 && expected !== "";
}

/** A new code such as `7KQ2M-XW94D`: 50 bits of `secret`, in characters that are hard to mistake for one another. */
export function generateJoinCode(secret: string): string {
  const rng = seededRng(secret);
  const group = (): string => Array.from({ length: 5 }, () => ALPHABET[Math.floor(rng() * ALPHABET.length)]).join("");
  return `${group()}-${group()}`;
}

/** Why a code that someone chose would be among the first to be guessed, if it would. */
export function weaknessOf(code: string): string | undefined {
  const normal = normalizeJoinCode(code);
  const { length } = [...normal];
  if (length < (/^\d+$/.test(normal) ? 8 : 6)) return "A code needs 6 characters, or 8 if all are digits.";
  if (new Set(normal).size < 4) return "A code needs 4 different characters.";
  const reversed = [...normal].reverse().join("");
  const isRun = RUNS.some((run) => run.includes(normal) || run.includes(reversed));
  return isRun ? "A code must not be a run of the alphabet, the digits or a keyboard's row." : undefined;
}
