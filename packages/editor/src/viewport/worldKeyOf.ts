import type { PlayableGame } from "@jgengine/shell";

/** The parts that a document's own fields make, and whose data tells all about them. */
const PLAIN_KINDS = ["terrain", "sky", "road"];
const numbers = new WeakMap<object, number>();
let count = 0;

/** A text that two games share only if the drawing of one's world serves for the other, once its ground is meshed again. */
export function worldKeyOf({ game, presentation }: PlayableGame): string {
  const { terrain, environment } = game.scene?.document ?? {};
  const { parts = [] } = game.world as { parts?: readonly { kind: string }[] };
  // The game's own parts stay the same values. A resolver makes new ones each time, which cannot be compared.
  const keys = parts.map((part) => {
    if (PLAIN_KINDS.includes(part.kind)) return part;
    if (!numbers.has(part)) numbers.set(part, count++);
    return numbers.get(part);
  });
  // Plants, roads and buildings take their heights once, so they are made again after sculpting.
  const isBare = parts.every(({ kind }) => kind === "terrain" || kind === "sky");
  return JSON.stringify([presentation.environment, environment, keys, isBare ? { ...terrain, strokes: [] } : terrain]);
}
