import type { SlotLayout } from "../../state/content.js";
import type { InventoryState } from "../../state/sceneTypes.js";

/** One named inventory, of which every owner has their own. */
export interface InventoryDeclaration extends SlotLayout {
  /** Who is sent it. Defaults to its owner; `"all"` suits what is worn. */
  readonly visibility?: "owner" | "all" | "nobody";
}

/** Why items were not moved. */
export type ObjectSlotRejection =
  | "unknown-object"
  | "no-slot-inventory"
  | "unknown-inventory"
  | "unknown-item"
  | "no-space"
  | "wrong-kind"
  | "slot-occupied"
  | "invalid-slot"
  | "invalid-quantity"
  | "insufficient";

/** Done in full, or refused with nothing changed. A command can return it as its own result. */
export type ObjectSlotResult = { status: "ok" } | { status: "rejected"; reason: ObjectSlotRejection };

/** What a change to an inventory gives. */
export type InventoryResult = ObjectSlotResult;

/** Limits a change to one slot, counted from 0. */
export interface SlotOptions {
  readonly slot?: number;
}

/**
 * Containers that are named by an id: an owner's inventories, or placed objects. A change checks its ids, counts and
 * slots, so they may come straight from a client. A count defaults to 1.
 */
export interface ItemContainers {
  count(id: string, itemId: string): number;
  has(id: string, itemId: string, count?: number): boolean;
  /** How many more of an item would fit. */
  room(id: string, itemId: string): number;
  /**
   * Adds to the item's stacks, and then to the first empty slots.
   * @capability Give a player an item
   */
  put(id: string, itemId: string, count?: number, options?: SlotOptions): InventoryResult;
  /** Takes from the last stacks first. */
  take(id: string, itemId: string, count?: number, options?: SlotOptions): InventoryResult;
  /**
   * Moves `count` of a stack, by default all, onto a slot or to wherever it fits. A whole stack swaps with one of
   * another item, and without a `count` it tops up one of the same item as far as that goes.
   * @capability Drag a stack to another slot
   */
  move(fromId: string, fromSlot: number, toId: string, toSlot?: number, count?: number): InventoryResult;
  /** Moves `count` of a stack into the first empty slot. */
  split(id: string, slot: number, count: number): InventoryResult;
  /** Destroys all that it holds. */
  clear(id: string): InventoryResult;
}

/** `ctx.player.inventory`: one owner's inventories, by their names in the game. Reading an undeclared one throws. */
export interface PlayerInventory extends ItemContainers {
  /** Every slot, with null for an empty one. On a mirror, an inventory that is not sent reads as empty. */
  state(inventoryId: string): InventoryState;
}

/** Which inventory a transfer to or from an object uses, and what it moves. */
export interface ObjectSlotTransfer extends SlotOptions {
  readonly inventoryId: string;
  readonly itemId: string;
  readonly count?: number;
  /** Whose inventory. Defaults to that of `ctx.player`, so never fill it from a client's input. */
  readonly userId?: string;
}

/**
 * `ctx.scene.object.slots`: the contents of objects whose entry has a `slotInventory`, by instance id. Everyone who sees
 * an object is sent them. Whether a player is near enough is for the command to check.
 */
export interface SceneObjectSlots extends ItemContainers {
  /** Null if there is no such object, or it is no container. */
  get(instanceId: string): InventoryState | null;
  /**
   * From a player into an object. `slot` is the object's.
   * @capability Put items in a chest
   */
  transferIn(instanceId: string, transfer: ObjectSlotTransfer): ObjectSlotResult;
  /** From an object to a player. `slot` is the object's. */
  transferOut(instanceId: string, transfer: ObjectSlotTransfer): ObjectSlotResult;
}

/** An owner's inventory or a placed object, and perhaps one slot of it. */
export type ItemPlace = ({ readonly ownerId: string; readonly inventoryId: string } | { readonly instanceId: string }) &
  SlotOptions;

/** Some of an item, from one place to another. */
export interface ItemTransfer {
  readonly from: ItemPlace;
  readonly to: ItemPlace;
  readonly itemId: string;
  readonly count?: number;
}

/** `ctx.game.inventories`. */
export interface GameContextInventories {
  /** The inventories of a user or any other id. They outlast leaving and despawning, until they are cleared. */
  of(ownerId: string): PlayerInventory;
  /** Whether the game declares an inventory of this name. */
  has(inventoryId: string): boolean;
  /**
   * Makes all the transfers or none. All is taken before any is put, so two full bags can swap.
   * @capability Trade items between players
   */
  transfer(...transfers: ItemTransfer[]): InventoryResult;
}
