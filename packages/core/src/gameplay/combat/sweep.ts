import { addScaled, distanceBetween, normalize, scale, subtract, type Vec3 } from "../../math/vec3.js";
import { WALKER_HEIGHT, WALKER_RADIUS } from "../../movement/slideWalker.js";
import type { CombatContext } from "./combatContext.js";

/** Where a flight ends, and on what. */
export interface Impact {
  /** On a surface it is a centimetre short, so that a blast from there is not sheltered by that surface. */
  readonly point: Vec3;
  readonly surface: "entity" | "object" | "ground";
  /** The entity or the object. */
  readonly instanceId?: string;
  /** The name of the collider that it met, if the entity's kind has any. */
  readonly hitbox?: string;
}

const SKIN = 0.01;
const GROUND_STEP = 0.5;
/** The deepest body that a point is found to be inside of. */
const PROBE = 3;

/** The first thing on the line between two points: an entity that passes `filter`, a solid object or the ground. */
export function sweep(
  ctx: CombatContext,
  from: Vec3,
  to: Vec3,
  radius: number,
  filter: (id: string) => boolean,
): Impact | null {
  const length = distanceBetween(from, to);
  if (length < 1e-9) return null;
  const { entity, object } = ctx.scene;
  const direction = normalize(subtract(to, from));
  const pointAt = (distance: number): Vec3 => addScaled(from, direction, Math.max(0, distance));
  const ray = { origin: from, direction, radius: WALKER_RADIUS + radius, height: WALKER_HEIGHT + radius };
  const wall = object.raycast({ origin: from, direction, maxDistance: Math.max(length, PROBE) });

  // A ray passes over a body that it starts in, as it does at point-blank range or when the body has just stepped onto
  // it. Such a body is one that a ray coming back meets, and the ray going out does not.
  const clear = Math.min(PROBE, (wall?.distance ?? Infinity) - SKIN);
  if (clear > 0 && entity.inRadius(from, PROBE + WALKER_HEIGHT, filter).length > 0) {
    const surrounds = (id: string): boolean =>
      filter(id) && !entity.raycast({ ...ray, maxDistance: clear, filter: (other) => other === id });
    const back = { ...ray, origin: pointAt(clear), direction: scale(direction, -1), maxDistance: clear };
    const around = entity.raycast({ ...back, filter: surrounds });
    if (around) return onEntity({ ...around, point: from });
  }

  const open = Math.min(length, wall?.distance ?? length);
  const ground = distanceToGround(ctx, pointAt, open);
  const struck = entity.raycast({ ...ray, maxDistance: ground ?? open, filter });
  if (struck) return onEntity(struck);
  if (ground !== undefined) return { surface: "ground", point: pointAt(ground - SKIN) };
  if (!wall || wall.distance > length) return null;
  return { surface: "object", instanceId: wall.instanceId, point: pointAt(wall.distance - SKIN) };
}

function onEntity({ id, point, hitbox }: { id: string; point: Vec3; hitbox?: string }): Impact {
  return { surface: "entity", instanceId: id, point, ...(hitbox !== undefined && { hitbox }) };
}

/** How far along a line it goes under the ground, which is sampled and then bisected. */
function distanceToGround(ctx: CombatContext, pointAt: (distance: number) => Vec3, length: number): number | undefined {
  const isUnder = (distance: number): boolean => {
    const [x, y, z] = pointAt(distance);
    return y < ctx.world.groundHeightAt(x, z, y);
  };
  for (let above = 0; above < length; above += GROUND_STEP) {
    let under = Math.min(length, above + GROUND_STEP);
    if (!isUnder(under)) continue;
    while (under - above > SKIN / 4) {
      const middle = (above + under) / 2;
      if (isUnder(middle)) under = middle;
      else above = middle;
    }
    return above;
  }
  return undefined;
}
