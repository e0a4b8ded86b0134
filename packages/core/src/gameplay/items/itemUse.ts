import { checkCallback, checkNumber, checkOptions } from "../../base/checkOptions.js";
import { isRefusal, type Outcome, refuse } from "../../base/result.js";
import { namedEntries } from "../../codec/namedEntries.js";
import type { System } from "../../sim/systems.js";
import { STATE } from "../../state/worldState.js";
import { type CooldownContext, cooldownsOf } from "../combat/cooldowns.js";
import { checkCount } from "./containers.js";
import { checkCatalog, checkItem, type ItemCatalog, type ItemContext, stackIn } from "./itemCatalog.js";

/** Which of a player's stacks to use. It may come straight from their client. */
export interface ItemUseRequest {
  readonly inventoryId: string;
  readonly slot: number;
  /** Passed on for `apply` to check. */
  readonly targetId?: string;
}

/** What using an item does. */
export interface ItemUseRule<C> {
  /** How many a use takes from the slot. Defaults to 1; a tool has 0. */
  readonly consumes?: number;
  /** The game seconds until that user can use the item again. */
  readonly cooldownSeconds?: number;
  /** Runs once they are taken. If it gives a refusal, the whole use is undone. */
  apply(ctx: C, use: ItemUseRequest & { readonly userId: string; readonly itemId: string }): unknown;
}

/** A game's usable items. It holds no state. */
export interface ItemUse<C> {
  /** It may go in the game's `systems`, but need not: using items takes no steps. */
  readonly system: System<C>;
  has(itemId: string): boolean;
  /** Refuses with `not-usable`, `on-cooldown`, as `take` does, or as the item's `apply` does. */
  use(ctx: C, userId: string, request: ItemUseRequest): Outcome;
  /** The game seconds until a user can use an item again, or 0. */
  readyIn(ctx: C, userId: string, itemId: string): number;
}

/** Makes what `defineItemUse` gives, for any context. */
export function createItemUse<C extends ItemContext & CooldownContext>(
  rules: Readonly<Record<string, ItemUseRule<C>>>,
  catalog: ItemCatalog,
): ItemUse<C> {
  checkCatalog("defineItemUse", catalog);
  const byItem = new Map(namedEntries("The rules of defineItemUse", rules));
  for (const [itemId, rule] of byItem) {
    const path = `defineItemUse: ${itemId}`;
    checkItem(path, catalog, itemId);
    checkOptions(path, rule, ["consumes", "cooldownSeconds", "apply"]);
    if (rule.consumes !== 0) checkCount(`${path}.consumes`, rule.consumes ?? 1);
    checkNumber(`${path}.cooldownSeconds`, rule.cooldownSeconds ?? 0, 0);
    checkCallback(`${path}.apply`, rule.apply);
  }
  const cooldowns = cooldownsOf("item");

  function use(ctx: C, userId: string, { inventoryId, slot, targetId }: ItemUseRequest): unknown {
    const stack = stackIn(ctx, userId, inventoryId, slot);
    if ("reason" in stack) return stack;
    const { itemId } = stack;
    const rule = byItem.get(itemId);
    if (!rule) return refuse("not-usable");
    const { consumes = 1, cooldownSeconds = 0 } = rule;
    const waiting = cooldowns.start(ctx, userId, itemId, cooldownSeconds);
    if (waiting) return waiting;
    const taken = consumes > 0 && ctx.game.inventories.of(userId).take(inventoryId, itemId, consumes, { slot });
    return isRefusal(taken) ? taken : rule.apply(ctx, { userId, itemId, inventoryId, slot, targetId });
  }

  return {
    system: cooldowns.system,
    has: (itemId) => byItem.has(itemId),
    use(ctx, userId, request) {
      const result = ctx[STATE].journal.transact(() => use(ctx, userId, request), isRefusal);
      return isRefusal(result) ? refuse(result.reason, result.detail) : { ok: true };
    },
    readyIn: cooldowns.readyIn,
  };
}
