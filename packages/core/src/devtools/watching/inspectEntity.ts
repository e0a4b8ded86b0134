import type { GameContext } from "../../game/gameContextTypes.js";
import type { SceneEntity, StatValueMap } from "../../state/sceneTypes.js";
import { HOST_PREFIX, STATE } from "../../state/worldState.js";

/** All that a world holds under an entity's id. */
export interface EntityReport {
  readonly entity: SceneEntity;
  readonly stats: StatValueMap;
  /** Its row in each table that has one, by the table's name: stores, wallets, orders and so on. */
  readonly rows: Readonly<Record<string, unknown>>;
}

/**
 * Null if there is no such entity. A mirror has only what its player is sent.
 * @capability See everything that is stored about an entity
 */
export function inspectEntity(ctx: GameContext, id: string): EntityReport | null {
  const entity = ctx.scene.entity.get(id);
  if (!entity) return null;
  const { entities, tables, objects, store } = ctx[STATE];
  const limits = entities.traits[entities.slots.get(id) as number]?.stats ?? [];
  const stats = limits.map((stat) => [stat.id, ctx.scene.entity.stats.get(id, stat.id)]);
  const rows = [...tables.values()]
    .filter((table) => table !== objects && table !== store && !table.name.startsWith(HOST_PREFIX) && table.has(id))
    .map((table) => [table.name, table.get(id)]);
  return { entity, stats: Object.fromEntries(stats), rows: Object.fromEntries(rows) };
}
