import { checkWhole } from "@jgengine/core/internal";
import type { SceneLight } from "@jgengine/core/scene";

/** How many lights the shell shines at once, unless a game's `lights.budget` says otherwise. */
export const LIGHT_BUDGET = 8;
/** The metres from the middle of the view within which a player would see that a light is off. */
const IN_VIEW = 30;

/**
 * The ids of the largest cluster of lights that cannot all shine, or none: more than `budget` within 30 m of one of them.
 * @capability Find where a scene has more lights than can shine
 */
export function findCrowdedLights(
  lights: readonly Pick<SceneLight, "id" | "position">[],
  budget: number = LIGHT_BUDGET,
): string[] {
  checkWhole("findCrowdedLights: budget", budget, 0);
  const cells = new Map<string, (typeof lights)[number][]>();
  const keyOf = ([x, , z]: SceneLight["position"], right = 0, down = 0): string =>
    `${Math.floor(x / IN_VIEW) + right} ${Math.floor(z / IN_VIEW) + down}`;
  for (const light of lights) {
    const cell = cells.get(keyOf(light.position)) ?? [];
    cells.set(keyOf(light.position), cell);
    cell.push(light);
  }
  let worst: typeof lights = [];
  // A cell with this many is crowded about nearly any of them, and trying all would take the square of their number.
  for (const { position: here } of [...cells.values()].flatMap((cell) => cell.slice(0, 4 * budget + 1))) {
    const near = [-1, 0, 1]
      .flatMap((right) => [-1, 0, 1].flatMap((down) => cells.get(keyOf(here, right, down)) ?? []))
      .filter(({ position }) => Math.hypot(...position.map((value, axis) => value - here[axis])) <= IN_VIEW);
    if (near.length > worst.length) worst = near;
  }
  return worst.length > budget ? worst.map(({ id }) => id).sort() : [];
}
