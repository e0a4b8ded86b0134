import { hashString } from "@jgengine/core/random/rng";

/** A number from 0 up to 1 that is the same for a text in every browser, and unlike that of a similar text. */
export function hashText(text: string): number {
  return hashString(text) / 2 ** 32;
}
