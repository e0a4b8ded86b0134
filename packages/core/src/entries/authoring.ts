export { defineGame } from "../game/defineGame.js";
export type { InventoryDeclaration } from "../gameplay/items/inventoryTypes.js";
export type { Drop } from "../gameplay/items/lootRegistry.js";
export { type LootEntry, type LootTableDef, lootTable } from "../gameplay/items/lootTable.js";
export { type ContextVerb, contextVerb } from "../gameplay/places/contextVerb.js";
export * from "../gameplay/places/selectSpawnPoint.js";
export { seededRng, seededStreams } from "../math/rng.js";
export { flat } from "../world/features.js";
