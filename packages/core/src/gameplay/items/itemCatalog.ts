import { checkString } from "../../base/checkOptions.js";
import type { Refusal } from "../../base/result.js";
import { describeValue } from "../../codec/plainValue.js";
import type { GameContextContent } from "../../state/content.js";
import type { EntityStore } from "../../state/entityStore.js";
import type { ItemStack } from "../../state/sceneTypes.js";
import type { HasState } from "../../state/worldState.js";
import type { GameContextEconomy } from "../economy.js";
import { itemEntry, stackAt } from "./containers.js";
import type { InventoryDeclarations } from "./inventories.js";
import type { GameContextInventories } from "./inventoryTypes.js";

/** The fields of a game that definitions are checked against. Spread the same object into `defineGame`. */
export interface ItemCatalog {
  readonly content: GameContextContent;
  readonly inventories?: InventoryDeclarations;
}

/** What parts that hand out items need of a context. */
export interface ItemContext extends HasState {
  readonly scene: { readonly entity: EntityStore };
  readonly game: { readonly inventories: GameContextInventories; readonly economy: GameContextEconomy };
}

/** Throws unless a definition was given a catalog. */
export function checkCatalog(owner: string, catalog: ItemCatalog): void {
  if (typeof catalog?.content === "object" && catalog.content !== null) return;
  throw new TypeError(`${owner} needs the game's { content, inventories }, not ${describeValue(catalog)}.`);
}

/** Throws, with its path, at an item that the catalog lacks. */
export function checkItem(path: string, { content }: ItemCatalog, itemId: string): string {
  if (itemEntry(content, checkString(path, itemId))) return itemId;
  throw new Error(`${path} is the item ${JSON.stringify(itemId)}, which content.itemById does not know.`);
}

/** The stack in a slot that a client may have named, or why there is none. */
export function stackIn(ctx: ItemContext, userId: string, inventoryId: string, slot: number): ItemStack | Refusal {
  const { inventories } = ctx.game;
  if (!inventories.has(inventoryId)) return { reason: "unknown-inventory" };
  const stack = stackAt(inventories.of(userId).state(inventoryId).slots, slot);
  return typeof stack === "string" ? { reason: stack } : stack;
}
