// What stands still. Clients have objects exactly, so walking and driving on them needs no correction.

import type { GameContext, GameContextObjectEntry, Vec3 } from "@jgengine/core";

export const YARD_SIZE = 120;
const STEP_RISE = 0.25;
const STEPS = 12;
/** The middle of the top of the deck. */
export const DECK_TOP: Vec3 = [9, STEPS * STEP_RISE, 15];

/** Width, height and depth. */
export const SIZES = {
  step: [4, STEP_RISE, 0.6],
  deck: [4, DECK_TOP[1], 4],
  hump: [16, 1.8, 7],
  kicker: [9, 1.6, 5],
  slide: [16, DECK_TOP[1], 3.9],
  wall: [YARD_SIZE + 1, 1.6, 1],
  trunk: [0.6, 2, 0.6],
  post: [1.2, 1.5, 1.2],
  slab: [1.5, 0.6, 1.5],
} satisfies Record<string, Vec3>;

/** These rise to a ridge along Z. */
const RAMPS = ["hump", "kicker", "slide"];

export function objectById(kind: string): GameContextObjectEntry | null {
  if (!Object.hasOwn(SIZES, kind)) return null;
  const size: Vec3 = SIZES[kind as keyof typeof SIZES];
  if (!RAMPS.includes(kind)) return { size };
  const [width, height, depth] = size;
  const points = [-depth / 2, depth / 2].flatMap((z) => [-width / 2, 0, z, 0, height, z, width / 2, 0, z]);
  return { colliders: { body: { name: kind, shape: { kind: "convex", points } } } };
}

export function buildYard({ scene: { object } }: GameContext): void {
  const [deckX, , deckZ] = DECK_TOP;
  object.place("deck", deckX, 0, deckZ);
  object.place("slide", deckX + 2, 0, deckZ);
  for (let step = 0; step < STEPS; step++)
    object.place("step", deckX, step * STEP_RISE, deckZ - 2.25 - (STEPS - 1 - step) * 0.5);
  object.place("hump", -14, 0, 22, { rotation: Math.PI / 2 });
  object.place("kicker", -26, 0, 30, { rotation: Math.PI / 2 });
  object.place("hump", 10, 0, -28);

  const edge = YARD_SIZE / 2;
  for (const side of [-edge, edge]) {
    object.place("wall", 0, 0, side);
    object.place("wall", side, 0, 0, { rotation: Math.PI / 2 });
    for (let along = -50; along <= 50; along += 12.5) {
      const inset = side * (0.88 + ((along + 50) % 37.5) / 400);
      object.place("trunk", along, 0, inset);
      object.place("trunk", inset, 0, along * 0.9);
    }
  }
}
