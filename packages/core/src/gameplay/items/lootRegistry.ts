import { checkChoice, checkList } from "../../base/checkOptions.js";
import { pickWeighted } from "../../math/pickWeighted.js";
import { STATE } from "../../state/worldState.js";
import { type CurrencyDefinition, currencyIdOf } from "../currency.js";
import type { InventoryResult } from "./inventoryTypes.js";
import { checkCatalog, checkItem, type ItemCatalog, type ItemContext } from "./itemCatalog.js";
import { changeItems } from "./itemContainers.js";
import { countRange, type LootEntry, type LootTableDef, lootTable, pathOf } from "./lootTable.js";

/** Some of one item or of one currency. */
export interface Drop {
  readonly item?: string;
  readonly currency?: CurrencyDefinition | string;
  readonly count: number;
}

/** A game's loot tables. It holds no state. */
export interface LootRegistry {
  has(tableId: string): boolean;
  /** Gives one drop for each item and currency that came up. Pass `ctx.rng`, so that the roll is saved and undone. */
  roll(tableId: string, rng: () => number): Drop[];
}

const MAX_PICKS = 100_000;

/**
 * Checks loot tables against each other and the catalog. An unknown item or table, a cycle, or nesting that could pick
 * over 100,000 entries in one roll throws, with its path.
 * @capability Roll loot
 */
export function createLootRegistry(tables: readonly LootTableDef[], catalog: ItemCatalog): LootRegistry {
  checkCatalog("createLootRegistry", catalog);
  const byId = new Map<string, LootTableDef>();
  for (const table of checkList("The tables of createLootRegistry", tables)) {
    if (byId.has(lootTable(table).id)) throw new Error(`Two loot tables have the id "${table.id}".`);
    byId.set(table.id, table);
  }
  checkReferences(byId, catalog);

  function rollInto(drops: Map<string, Drop>, table: LootTableDef, rng: () => number): void {
    for (let roll = 0; roll < (table.rolls ?? 1); roll++) {
      for (const entry of pick(table, rng)) {
        const [min, max] = countRange(entry);
        const count = min === max ? min : min + Math.floor(rng() * (max - min + 1));
        if (count === 0) continue;
        const { currency, generate } = entry;
        const item = generate ? checkItem(`What ${pathOf(table.id)} generated`, catalog, generate(rng)) : entry.item;
        if (item !== undefined) addDrop(drops, `item ${item}`, { item, count });
        else if (currency !== undefined) addDrop(drops, `currency ${currencyIdOf(currency)}`, { currency, count });
        const nested = entry.table === undefined ? undefined : byId.get(entry.table);
        for (let time = 0; nested && time < count; time++) rollInto(drops, nested, rng);
      }
    }
  }

  return {
    has: (tableId) => byId.has(tableId),
    roll(tableId, rng) {
      if (!byId.has(tableId)) checkChoice("The id of a loot table", tableId, [...byId.keys()]);
      const drops = new Map<string, Drop>();
      rollInto(drops, byId.get(tableId) as LootTableDef, rng);
      return [...drops.values()];
    },
  };
}

/**
 * Puts drops in a user's inventory and wallet: all of them, or none if an item does not fit.
 * @capability Give a player what was rolled
 */
export function grantDrops(
  ctx: ItemContext,
  userId: string,
  inventoryId: string,
  drops: readonly Drop[],
): InventoryResult {
  const inventory = ctx.game.inventories.of(userId);
  return changeItems(ctx[STATE].journal, () => {
    for (const { item, currency, count } of drops) {
      if (currency !== undefined) ctx.game.economy.grant(userId, currency, count);
      else {
        const result = inventory.put(inventoryId, item as string, count);
        if (result.status === "rejected") return result.reason;
      }
    }
    return undefined;
  });
}

function addDrop(drops: Map<string, Drop>, key: string, drop: Drop): void {
  drops.set(key, { ...drop, count: drop.count + (drops.get(key)?.count ?? 0) });
}

function pick(table: LootTableDef, rng: () => number): readonly LootEntry[] {
  if (table.mode === "independent") return table.entries.filter(({ chance = 1 }) => rng() < chance);
  return [pickWeighted(table.entries, ({ weight = 1 }) => weight, rng) as LootEntry];
}

function checkReferences(byId: ReadonlyMap<string, LootTableDef>, catalog: ItemCatalog): void {
  const known = new Map<string, number>();

  /** The most entries that one roll of a table can pick. */
  function mostPicks(table: LootTableDef, trail: readonly string[]): number {
    const picks = table.entries.map((entry, index) => {
      const path = `${pathOf(table.id)}.entries[${index}]`;
      if (entry.item !== undefined) checkItem(`${path}.item`, catalog, entry.item);
      if (entry.table === undefined) return 1;
      const nested = byId.get(entry.table);
      const longer = [...trail, entry.table];
      if (!nested) throw new Error(`${path}.table is "${entry.table}", which is not one of the tables.`);
      if (trail.includes(nested.id)) throw new Error(`${path}.table makes a cycle: ${longer.join(" → ")}.`);
      return 1 + countRange(entry)[1] * (known.get(nested.id) ?? mostPicks(nested, longer));
    });
    const most = (table.rolls ?? 1) * picks.reduce((a, b) => (table.mode === "independent" ? a + b : Math.max(a, b)));
    if (most > MAX_PICKS) throw new RangeError(`${pathOf(table.id)} could pick ${most} entries, over ${MAX_PICKS}.`);
    known.set(table.id, most);
    return most;
  }

  for (const table of byId.values()) mostPicks(table, [table.id]);
}
