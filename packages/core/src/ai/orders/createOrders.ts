import { checkCallback, checkList, checkNumber, checkOptions, checkString } from "../../base/checkOptions.js";
import type { Refusal } from "../../base/result.js";
import { atomically, partTable } from "../../gameplay/partContext.js";
import { systemGuard } from "../../gameplay/systemGuard.js";
import type { System } from "../../sim/systems.js";
import { isPosition } from "../../state/checkPosition.js";
import type { SceneEntity } from "../../state/sceneTypes.js";
import { ENTITY_PREFIX, type HasState, STATE } from "../../state/worldState.js";
import type { AiContext } from "../aiContext.js";
import { endWalk } from "../behaviors/entityBehaviors.js";
import { addMover, moversOf } from "../behaviors/movers.js";
import { type EntityUnit, entityUnit, type UnitConfig } from "./entityUnit.js";
import { type Formation, placeFormation } from "./formations.js";
import { type MoveOrderPayload, standardOrders } from "./orderKinds.js";
import type { OrderProgress } from "./orderQueue.js";
import {
  checkOrderKinds,
  type Order,
  type OrderKind,
  type OrderListener,
  type OrderRequest,
  runOrder,
  withOrder,
  withProgress,
} from "./orderQueue.js";

/** How entities carry out orders. */
export interface OrdersConfig<C> extends UnitConfig<C> {
  /** Kinds of the game's own, beside `move`, `attack-move`, `patrol`, `hold` and `stop`. */
  readonly kinds?: readonly OrderKind<EntityUnit<C>>[];
}

/**
 * A queue of orders for any entity. Put its `system` in the game's `systems`. Orders are saved, sent to no client, and go
 * with their entity. The rules hear `order.ended`, `{ key, id, order, end }`. A frozen or dead entity's orders wait,
 * and one that throws fails.
 */
export interface EntityOrders<C> {
  readonly system: System<C>;
  /**
   * Orders all of some entities, or none: `unknown-entity`, `unknown-order`, `invalid-order`, `busy` or `queue-full`. So
   * the request may come straight from a client, once the command has checked whose the entities are. A formation gives
   * each its own place around the payload's `to`.
   */
  issue(ctx: C, ids: string | readonly string[], request: OrderRequest, formation?: Formation): Refusal | null;
  /** The active order first. */
  list(ctx: HasState, id: string): readonly Order[];
}

/** `defineOrders`, for any context. */
export function createOrders<C extends AiContext>(key: string, config: OrdersConfig<C>): EntityOrders<C> {
  const label = `Orders "${checkString("The key of orders", key)}"`;
  checkConfig(label, config);
  const kinds = checkOrderKinds<EntityUnit<C>>(label, [
    ...checkList(`${label}: kinds`, config.kinds ?? []),
    ...standardOrders(),
  ]);
  const queues = partTable<readonly Order[]>(`${ENTITY_PREFIX}orders:${key}`, "nobody");
  const guard = systemGuard(label);
  const list = (ctx: HasState, id: string): readonly Order[] => queues(ctx).get(id) ?? [];
  const announcer =
    (ctx: C, id: string): OrderListener =>
    (order, end) =>
      ctx.game.events.emit("order.ended", { key, id, order, end }, { to: [] });

  function issue(ctx: C, ids: readonly string[], request: OrderRequest, formation?: Formation): Refusal | null {
    guard.require(ctx);
    const units = ids.flatMap((id) => ctx.scene.entity.get(id) ?? []);
    if (units.length < ids.length) return { reason: "unknown-entity" };
    const payload = request?.payload as MoveOrderPayload | undefined;
    const places =
      formation &&
      payload &&
      isPosition(payload.to) &&
      placeFormation(
        formation,
        units.map(({ position }) => position),
        payload.to,
      );
    for (const [index, unit] of units.entries()) {
      const own = places ? { ...request, payload: { ...payload, to: places[index] } } : request;
      const outcome = withOrder(kinds, list(ctx, unit.id), own, announcer(ctx, unit.id));
      if (!outcome.ok) return { reason: outcome.reason, ...(outcome.detail && { detail: outcome.detail }) };
      // An agent remembers how its last trip ended, which says nothing of a new order to the same place.
      if (outcome.orders[0] !== list(ctx, unit.id)[0]) {
        config.agents?.stop(ctx, unit.id);
        for (const mover of moversOf(ctx[STATE])) if (mover.moves(unit.id)) mover.release?.(unit.id);
      }
      endWalk(ctx[STATE], unit.id);
      queues(ctx).put(unit.id, outcome.orders);
    }
    return null;
  }

  function run(ctx: C, entity: SceneEntity, order: Order, dt: number): void {
    const unit = entityUnit(ctx, entity, config);
    if (entity.movement.frozen || ctx.scene.entity.isDead(unit.id)) return void unit.halt();
    settle(unit, order, runOrder(kinds, order, unit, dt));
  }

  function settle(unit: EntityUnit<C>, order: Order, progress: OrderProgress): void {
    const { ctx } = unit;
    const orders = withProgress(list(ctx, unit.id), order, progress, announcer(ctx, unit.id));
    if (progress.status !== "running") unit.halt();
    queues(ctx).put(unit.id, orders.length > 0 ? orders : undefined);
  }

  return {
    system: {
      id: `orders:${key}`,
      create(ctx) {
        guard.create(ctx);
        const table = queues(ctx);
        addMover(ctx[STATE], { moves: (id) => table.has(id) });
      },
      update(ctx, dt) {
        for (const id of dt > 0 ? queues(ctx).keys() : []) {
          const [entity, [order]] = [ctx.scene.entity.get(id), list(ctx, id)];
          if (!entity || !order || ctx[STATE].journal.attempt(label, () => run(ctx, entity, order, dt))) continue;
          // One that throws would do so in every step, and hold up those behind it.
          settle(entityUnit(ctx, entity, config), order, { status: "failed" });
        }
      },
    },
    issue: (ctx, ids, request, formation) =>
      atomically(ctx, () => issue(ctx, [...new Set([ids].flat())], request, formation), Boolean),
    list,
  };
}

function checkConfig<C>(label: string, config: OrdersConfig<C>): void {
  checkOptions(label, config, ["kinds", "speed", "agents", "combat"]);
  checkNumber(`${label}: speed`, config.speed ?? 1, 0.001, 1000);
  const { agents, combat } = config;
  if (agents) checkCallback(`${label}: agents must come from defineNavAgents: its moveTo`, agents.moveTo);
  if (!combat) return;
  checkOptions(`${label}: combat`, combat, ["sight", "range", "isEnemy", "attack"]);
  checkNumber(`${label}: combat.sight`, combat.sight, checkNumber(`${label}: combat.range`, combat.range, 0.001));
  for (const name of ["isEnemy", "attack"] as const) checkCallback(`${label}: combat.${name}`, combat[name]);
}
