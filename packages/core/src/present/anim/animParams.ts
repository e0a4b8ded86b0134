import { checkNumber } from "../../base/checkOptions.js";
import { namedEntries } from "../../codec/namedEntries.js";
import { getOwn, isPlainObject } from "../../codec/plainValue.js";
import { cos, sin } from "../../math/trig.js";
import type { Vec3 } from "../../math/vec3.js";
import type { EntityStore } from "../../state/entityStore.js";
import type { AnimParams } from "./animTypes.js";

/**
 * Where a game's own parameters are: in an entity's `meta` or an object's `state`, which clients are sent, or in an
 * entity's blackboard, which they are not.
 */
export const ANIM_PARAMS_KEY = "animParams";

type HasEntities = { readonly scene: { readonly entity: EntityStore } };

/**
 * Merges parameters into an entity's `meta`, so that they reach all who see it. Null removes one. False if there is no
 * such entity.
 * @capability Drive an animation from the rules, in a hosted game too
 */
export function setAnimParams(
  ctx: HasEntities,
  id: string,
  patch: Readonly<Record<string, number | boolean | null>>,
): boolean {
  const entries = namedEntries("setAnimParams's parameters", patch);
  for (const [name, value] of entries) {
    if (value !== null && typeof value !== "boolean") checkNumber(`setAnimParams: ${name}`, value);
  }
  const entity = ctx.scene.entity.get(id);
  if (!entity) return false;
  const meta = entity.meta ?? {};
  if (!isPlainObject(meta)) throw new TypeError(`setAnimParams needs the meta of "${id}" to be an object or null.`);
  const former = animParamsIn(meta);
  if (entries.every(([name, value]) => (getOwn(former, name) ?? null) === value)) return true;
  const kept = Object.entries({ ...former, ...patch }).filter(([, value]) => value !== null);
  return ctx.scene.entity.update(id, { meta: { ...meta, [ANIM_PARAMS_KEY]: Object.fromEntries(kept) } });
}

/** The parameters that a `meta` or a `state` holds. What is no number or boolean is left out. */
export function animParamsIn(holder: unknown): AnimParams {
  const params = isPlainObject(holder) ? holder[ANIM_PARAMS_KEY] : undefined;
  if (!isPlainObject(params)) return {};
  const isParam = (entry: [string, unknown]): entry is [string, number | boolean] =>
    typeof entry[1] === "number" || typeof entry[1] === "boolean";
  return Object.fromEntries(Object.entries(params).filter(isParam));
}

/** An entity's own parameters. Those of the blackboard win. */
export function ownParamsOf({ scene: { entity } }: HasEntities, id: string): AnimParams {
  const noted = animParamsIn({ [ANIM_PARAMS_KEY]: entity.blackboard.get(id, ANIM_PARAMS_KEY) });
  return { ...animParamsIn(entity.get(id)?.meta), ...noted };
}

/** The parameters that every entity has. */
export function motionParams([x, y, z]: Vec3, yaw: number, grounded: boolean): AnimParams {
  const [across, along] = [sin(yaw), cos(yaw)];
  const speed = Math.sqrt(x * x + z * z);
  return {
    speed,
    forward: x * across + z * along,
    right: z * across - x * along,
    rise: y,
    grounded,
    airborne: !grounded,
  };
}
