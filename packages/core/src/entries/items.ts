export { defineItemUse } from "../game/combatParts.js";
export { defineLoadout, type Loadout, type LoadoutDefinition } from "../gameplay/items/defineLoadout.js";
export { defineWorldItems } from "../gameplay/items/defineWorldItems.js";
export type { ItemCatalog } from "../gameplay/items/itemCatalog.js";
export type { ItemUse, ItemUseRequest, ItemUseRule } from "../gameplay/items/itemUse.js";
export { createLootRegistry, type Drop, grantDrops, type LootRegistry } from "../gameplay/items/lootRegistry.js";
export { type LootEntry, type LootTableDef, lootTable } from "../gameplay/items/lootTable.js";
export type {
  WorldItemOptions,
  WorldItemPickupResult,
  WorldItemRecord,
  WorldItems,
} from "../gameplay/items/worldItemTypes.js";
