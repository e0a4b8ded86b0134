import { checkList, checkOptions, checkString } from "../../base/checkOptions.js";
import { namedEntries } from "../../codec/namedEntries.js";
import { getOwn } from "../../codec/plainValue.js";
import type { InventorySlot } from "../../state/sceneTypes.js";
import { STATE } from "../../state/worldState.js";
import { balanceAfter, type CurrencyDefinition, currencyIdOf } from "../currency.js";
import { type Container, checkLayout, fitSlots, putItems } from "./containers.js";
import type { InventoryResult } from "./inventoryTypes.js";
import { checkCatalog, checkItem, type ItemCatalog, type ItemContext } from "./itemCatalog.js";
import { changeItems } from "./itemContainers.js";

/** A set of items and money, such as a class's starting kit. */
export interface LoadoutDefinition {
  readonly id: string;
  /** By inventory, in the order that they are put in. `count` defaults to 1. */
  readonly inventories?: Readonly<
    Record<string, readonly { readonly item: string; readonly count?: number; readonly slot?: number }[]>
  >;
  readonly currencies?: readonly { readonly currency: CurrencyDefinition | string; readonly count: number }[];
}

/** A checked loadout. It holds no state. */
export interface Loadout {
  readonly id: string;
  /** Gives all of it or nothing. With `replace`, what is in the inventories that it names is destroyed first. */
  apply(ctx: ItemContext, ownerId: string, options?: { readonly replace?: boolean }): InventoryResult;
}

/**
 * Checks that a loadout's items exist and fit into empty inventories.
 * @capability Give a new player a starting kit
 */
export function defineLoadout(definition: LoadoutDefinition, catalog: ItemCatalog): Loadout {
  const path = `Loadout "${checkString("A loadout's id", definition?.id)}"`;
  checkOptions(path, definition, ["id", "inventories", "currencies"]);
  checkCatalog(path, catalog);
  const kits = namedEntries(`${path}: inventories`, definition.inventories ?? {});
  for (const [inventoryId, items] of kits) {
    const kitPath = `${path}: inventories.${inventoryId}`;
    const trial = emptyContainer(kitPath, catalog, inventoryId);
    for (const [index, entry] of checkList(kitPath, items).entries()) {
      checkOptions(`${kitPath}[${index}]`, entry, ["item", "count", "slot"]);
      const { item, count = 1, slot } = entry;
      const fault = putItems(trial, checkItem(`${kitPath}[${index}].item`, catalog, item), count, slot);
      if (fault) throw new Error(`${kitPath}[${index}] cannot go into an empty ${inventoryId}: ${fault}.`);
    }
  }
  const currencies = checkList(`${path}: currencies`, definition.currencies ?? []);
  for (const [index, entry] of currencies.entries()) {
    const entryPath = `${path}: currencies[${index}]`;
    checkOptions(entryPath, entry, ["currency", "count"]);
    currencyIdOf(entry.currency, `${entryPath}.currency`);
    if (typeof balanceAfter(entry.currency, 0, 1, entry.count) === "number") continue;
    throw new RangeError(`${entryPath}.count must be an amount that a wallet can hold, not ${entry.count}.`);
  }

  return {
    id: definition.id,
    apply(ctx, ownerId, options = {}) {
      checkOptions(`${path}: apply`, options, ["replace"]);
      const inventory = ctx.game.inventories.of(ownerId);
      return changeItems(ctx[STATE].journal, () => {
        for (const [inventoryId, items] of kits) {
          if (options.replace) inventory.clear(inventoryId);
          for (const { item, count, slot } of items) {
            const result = inventory.put(inventoryId, item, count, { slot });
            if (result.status === "rejected") return result.reason;
          }
        }
        for (const { currency, count } of currencies) ctx.game.economy.grant(ownerId, currency, count);
        return undefined;
      });
    },
  };
}

function emptyContainer(path: string, { content, inventories }: ItemCatalog, inventoryId: string): Container {
  const layout = getOwn(inventories, inventoryId);
  if (!layout) throw new Error(`${path} is not one of the catalog's inventories.`);
  let slots: readonly InventorySlot[] = fitSlots(checkLayout(`inventories.${inventoryId}`, layout, "visibility"));
  const write = (written: readonly InventorySlot[]): void => {
    slots = written;
  };
  return { layout, content, read: () => slots, write };
}
