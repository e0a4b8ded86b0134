import type { LocomotionOptions } from "./locomotionGraph.js";

/** Words of clips that are not the plain form of a gait. */
const VARIANT = /back|left|right|straf|crouch|stop|start|turn|jump|sit|lie|pose/;

/** Picks clips by their names: of those that fit, the one with the fewest words. Null without an idle. */
export function guessLocomotion(names: readonly string[]): LocomotionOptions | null {
  const wordsOf = (name: string): string =>
    name
      .replace(/.*\|/, "")
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .replace(/[^a-z]+/gi, " ")
      .trim()
      .toLowerCase();
  const ranked = names.map((name) => ({ name, words: wordsOf(name) }));
  ranked.sort((a, b) => a.words.split(" ").length - b.words.split(" ").length);
  const find = (wanted: RegExp, unwanted = /pose/): string | undefined =>
    ranked.find(({ words }) => wanted.test(words) && !unwanted.test(words))?.name;
  const idle = find(/\b(idle|idling|stand|standing)\b/, VARIANT);
  if (idle === undefined) return null;
  const oneShots = Object.entries({
    attack: find(/\bmelee attack\b/, /unarmed|dual/) ?? find(/\b(attack|punch)\b/, /block/),
    hit: find(/^(hit|hurt|damage)\b/),
    death: find(/\b(death|die|dying)\b/),
  }).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return {
    idle,
    walk: find(/\bwalk(ing)?\b/, VARIANT),
    run: find(/\brun(ning)?\b/, VARIANT) ?? find(/\b(jog|jogging|sprint|gallop)\b/, VARIANT),
    air: find(/\b(jump (idle|loop)|fall|falling)\b/),
    oneShots: Object.fromEntries(oneShots),
  };
}
