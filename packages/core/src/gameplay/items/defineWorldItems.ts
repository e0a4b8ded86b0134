import { checkCallbacks, checkNumber, checkOptions, checkString } from "../../base/checkOptions.js";
import { cos, sin } from "../../math/trig.js";
import type { Vec3 } from "../../math/vec3.js";
import { ENTITY_PREFIX, STATE } from "../../state/worldState.js";
import { currencyIdOf } from "../currency.js";
import { partTable } from "../partContext.js";
import { systemGuard } from "../systemGuard.js";
import { checkCount } from "./containers.js";
import { checkCatalog, checkItem, type ItemCatalog, type ItemContext, stackIn } from "./itemCatalog.js";
import type { Drop } from "./lootRegistry.js";
import type {
  WorldItemContext,
  WorldItemOptions,
  WorldItemPickupResult,
  WorldItemRecord,
  WorldItems,
} from "./worldItemTypes.js";

type Pile = Omit<WorldItemRecord, "instanceId" | "position">;

/**
 * By entity id, the game time at which a pile vanishes, or null. Only an entity with a row can be picked up, as a game
 * may let clients fill the `meta` of others.
 */
const EXPIRIES = `${ENTITY_PREFIX}worldItemExpiries`;
const RING_RADIUS = 0.5;

const rejected = (reason: string): WorldItemPickupResult => ({ status: "rejected", reason });

/**
 * Defines items that lie in the world.
 * @capability Drop items on the ground, and pick them up
 */
export function defineWorldItems(options: WorldItemOptions, catalog: ItemCatalog): WorldItems {
  checkOptions("defineWorldItems", options, ["reach", "lifetimeSeconds", "kindOf"]);
  checkCatalog("defineWorldItems", catalog);
  checkCallbacks("defineWorldItems: ", options, ["kindOf"]);
  const { reach = 2, lifetimeSeconds = 300, kindOf = () => "worldItem" } = options;
  checkNumber("defineWorldItems: reach", reach, 0);
  checkNumber("defineWorldItems: lifetimeSeconds", lifetimeSeconds ?? 0, 0);
  const expiries = partTable<number | null>(EXPIRIES, "nobody");
  const guard = systemGuard("defineWorldItems");

  function lay(ctx: WorldItemContext, drop: Drop, position: Vec3, ownerId?: string): string {
    const { item, currency, count } = drop;
    const what = currency === undefined ? { itemId: item } : { currency };
    const worldItem: Pile = { ...what, count, ...(ownerId !== undefined && { ownerId }) };
    const id = ctx.scene.entity.spawn(kindOf(drop), { position, meta: { worldItem } });
    expiries(ctx).put(id, lifetimeSeconds === null ? null : ctx.time.now() + lifetimeSeconds);
    return id;
  }

  function checkDrop(path: string, { item, currency, count }: Drop): void {
    if (currency === undefined) checkItem(`${path}.item`, catalog, item as string);
    else currencyIdOf(currency, `${path}.currency`);
    if (currency === undefined) checkCount(`${path}.count`, count);
    else checkNumber(`${path}.count`, count, 0, Number.MAX_SAFE_INTEGER);
  }

  return {
    system: {
      id: "worldItems",
      tick: { type: "interval", every: 1 },
      create: guard.create,
      update(ctx) {
        for (const [id, at] of expiries(ctx).entries())
          if (at !== null && at <= ctx.time.now()) ctx.scene.entity.despawn(id);
      },
    },
    spawn(ctx, drops, at, spawnOptions = {}) {
      guard.require(ctx);
      checkOptions("worldItems.spawn", spawnOptions, ["ownerId"]);
      const { ownerId } = spawnOptions;
      if (ownerId !== undefined) checkString("worldItems.spawn: ownerId", ownerId);
      return ctx[STATE].journal.transact(() =>
        drops.map((drop, index) => {
          checkDrop(`worldItems.spawn: drops[${index}]`, drop);
          return lay(ctx, drop, drops.length > 1 ? inRing(ctx, at, index / drops.length) : at, ownerId);
        }),
      );
    },
    get: recordOf,
    inReach: (ctx, userId) =>
      ctx.scene.entity
        .inRadius(ctx[STATE].bodyOf(userId), reach)
        .flatMap((id) => recordOf(ctx, id) ?? [])
        .filter(({ ownerId = userId }) => ownerId === userId),
    drop(ctx, userId, { inventoryId, slot, count }) {
      guard.require(ctx);
      const body = ctx.scene.entity.get(ctx[STATE].bodyOf(userId));
      if (!body) return rejected("no-body");
      const stack = stackIn(ctx, userId, inventoryId, slot);
      if ("reason" in stack) return rejected(stack.reason);
      const drop = { item: stack.itemId, count: count === undefined ? stack.count : count };
      return ctx[STATE].journal.transact(() => {
        const taken = ctx.game.inventories.of(userId).take(inventoryId, drop.item, drop.count, { slot });
        if (taken.status === "rejected") return taken;
        return { status: "ok", record: recordOf(ctx, lay(ctx, drop, body.position)) as WorldItemRecord };
      });
    },
    pickup(ctx, userId, instanceId, inventoryId) {
      const record = recordOf(ctx, instanceId);
      if (!record || !expiries(ctx).has(instanceId)) return rejected("not-found");
      const distance = ctx.scene.entity.distance(ctx[STATE].bodyOf(userId), instanceId);
      if (distance === null || distance > reach) return rejected("too-far");
      if ((record.ownerId ?? userId) !== userId) return rejected("not-yours");
      return ctx[STATE].journal.transact(() => collect(ctx, userId, record, inventoryId));
    },
  };
}

function recordOf(ctx: ItemContext, instanceId: string): WorldItemRecord | null {
  const entity = ctx.scene.entity.get(instanceId);
  const pile = (entity?.meta as { worldItem?: Pile } | null | undefined)?.worldItem;
  return entity && pile ? { instanceId, position: entity.position, ...pile } : null;
}

function collect(
  ctx: ItemContext,
  userId: string,
  record: WorldItemRecord,
  inventoryId: string,
): WorldItemPickupResult {
  const { instanceId, position: _position, ...pile } = record;
  let { count } = pile;
  if (pile.currency !== undefined) ctx.game.economy.grant(userId, pile.currency, count);
  else {
    const inventory = ctx.game.inventories.of(userId);
    const itemId = pile.itemId as string;
    // With no room at all, the whole pile is tried, so that `put` says why not.
    if (ctx.game.inventories.has(inventoryId)) count = Math.min(count, inventory.room(inventoryId, itemId)) || count;
    const put = inventory.put(inventoryId, itemId, count);
    if (put.status === "rejected") return put;
  }
  if (count === pile.count) ctx.scene.entity.despawn(instanceId);
  else {
    const meta = ctx.scene.entity.get(instanceId)?.meta as object;
    ctx.scene.entity.update(instanceId, { meta: { ...meta, worldItem: { ...pile, count: pile.count - count } } });
  }
  return { status: "ok", record: { ...record, count } };
}

function inRing({ world }: WorldItemContext, [x, y, z]: Vec3, turn: number): Vec3 {
  const [toX, toZ] = [x + RING_RADIUS * sin(2 * Math.PI * turn), z + RING_RADIUS * cos(2 * Math.PI * turn)];
  return [toX, Math.max(y, world.groundHeightAt(toX, toZ, y)), toZ];
}
