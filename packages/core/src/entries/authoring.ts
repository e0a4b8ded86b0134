export { defineGame } from "../game/defineGame.js";
export type { InventoryDeclaration } from "../gameplay/items/inventoryTypes.js";
export type { Drop } from "../gameplay/items/lootRegistry.js";
export { type LootEntry, type LootTableDef, lootTable } from "../gameplay/items/lootTable.js";
export { seededRng, seededStreams } from "../math/rng.js";
export { flat } from "../world/features.js";
