// The rules of slots, written once for inventories and placed objects. Each function gives the reason for a refusal or
// nothing. One that refuses may have written part of its work, which its caller's transaction undoes.

import { checkOptions, checkString, checkWhole } from "../../base/checkOptions.js";
import type { GameContextContent, GameContextItemEntry, SlotLayout } from "../../state/content.js";
import type { InventorySlot, ItemStack } from "../../state/sceneTypes.js";
import type { ObjectSlotRejection } from "./inventoryTypes.js";

/** Some slots, wherever they are kept. */
export interface Container {
  readonly layout: SlotLayout;
  readonly content: GameContextContent;
  /** There are more than the layout has if it has shrunk since they were filled. Those can only be emptied. */
  read(): readonly InventorySlot[];
  write(slots: readonly InventorySlot[]): void;
}

/** Why not, or nothing if it was done. */
export type Fault = ObjectSlotRejection | undefined;

/** With the most slots, a container's total is still exact. */
const MAX_STACK = 1e12;
const MAX_SLOTS = 1000;

/** Whether a value is a whole number of items, from 1. */
export function isCount(count: unknown): count is number {
  return Number.isSafeInteger(count) && (count as number) > 0;
}

/** Gives a whole number from 1 to `max`, and throws with its name otherwise. */
export function checkCount(name: string, count: unknown, max = MAX_STACK): number {
  return checkWhole(name, count, 1, max);
}

/** Throws if a layout has a wrong or unknown field. */
export function checkLayout(path: string, layout: SlotLayout, ...otherKeys: string[]): SlotLayout {
  checkOptions(path, layout, ["slots", "accepts", ...otherKeys]);
  checkCount(`${path}.slots`, layout.slots, MAX_SLOTS);
  for (const kind of [layout.accepts ?? []].flat()) checkString(`Each kind in ${path}.accepts`, kind);
  return layout;
}

/** An item's entry, or nothing. In a game without `itemById`, any string is an item. */
export function itemEntry(content: GameContextContent, itemId: string): GameContextItemEntry | undefined {
  if (typeof itemId !== "string") return undefined;
  const entry = content.itemById ? content.itemById(itemId) : {};
  // A lookup in a plain object answers "constructor" and "__proto__" too.
  if (!entry || typeof entry !== "object" || entry === Object.prototype) return undefined;
  if (entry.stack !== undefined) checkCount(`The stack of item "${itemId}"`, entry.stack);
  return entry;
}

/** Stored slots as a layout has them: filled up with empty ones, or cut after the last that is needed. */
export function fitSlots(layout: SlotLayout, stored: readonly InventorySlot[] = []): readonly InventorySlot[] {
  let { length } = stored;
  while (length > 0 && !stored[length - 1]) length--;
  length = Math.max(length, layout.slots);
  return length === stored.length ? stored : Object.freeze(Array.from({ length }, (_, at) => stored[at] ?? null));
}

/** How many of an item a container holds. */
export function countItems(container: Container, itemId: string): number {
  return container.read().reduce((sum, stack) => sum + (stack?.itemId === itemId ? stack.count : 0), 0);
}

/** How many more of an item a container would take, or one slot of it. */
export function roomFor(container: Container, itemId: string, slot?: number): number {
  const limit = stackLimit(container, itemId);
  if (typeof limit === "string") return 0;
  const slots = container.read().slice(0, container.layout.slots);
  return slots.reduce((sum, stack, at) => sum + ((slot ?? at) === at ? roomIn(stack, itemId, limit) : 0), 0);
}

/** Adds items to one slot, or to their own stacks and then to empty slots. */
export function putItems(container: Container, itemId: string, count: number, slot?: number): Fault {
  if (!isCount(count)) return "invalid-quantity";
  const limit = stackLimit(container, itemId);
  if (typeof limit === "string") return limit;
  const slots = [...container.read()];
  const usable = slotsUpTo(container.layout.slots, slot);
  if (usable.length === 0) return "invalid-slot";
  if (slot !== undefined && (slots[slot]?.itemId ?? itemId) !== itemId) return "slot-occupied";
  let left = count;
  for (const at of [...usable.filter((at) => slots[at]), ...usable.filter((at) => !slots[at])]) {
    const added = Math.min(left, roomIn(slots[at], itemId, limit));
    if (added > 0) slots[at] = { itemId, count: (slots[at]?.count ?? 0) + added };
    left -= added;
  }
  if (left > 0) return "no-space";
  container.write(slots);
  return undefined;
}

/** Removes items from one slot, or from their last stacks. One that has left the catalog can still be taken. */
export function takeItems(container: Container, itemId: string, count: number, slot?: number): Fault {
  if (!isCount(count)) return "invalid-quantity";
  const slots = [...container.read()];
  const usable = slotsUpTo(slots.length, slot);
  if (usable.length === 0) return "invalid-slot";
  let left = count;
  for (const at of usable.reverse()) {
    const stack = slots[at];
    if (!stack || stack.itemId !== itemId) continue;
    const taken = Math.min(left, stack.count);
    slots[at] = taken < stack.count ? { itemId, count: stack.count - taken } : null;
    left -= taken;
  }
  if (left > 0) return "insufficient";
  container.write(slots);
  return undefined;
}

/** The stack in a slot that a client may have named, or why there is none. */
export function stackAt(slots: readonly InventorySlot[], slot: number): ItemStack | ObjectSlotRejection {
  const stack = Number.isInteger(slot) ? slots[slot] : undefined;
  return stack ?? (stack === null ? "insufficient" : "invalid-slot");
}

/** Does what dropping a dragged stack does: moves, merges or swaps. */
export function moveItems(from: Container, fromSlot: number, to: Container, toSlot?: number, count?: number): Fault {
  const stack = stackAt(from.read(), fromSlot);
  if (typeof stack === "string") return stack;
  const { itemId } = stack;
  const wanted = count === undefined ? stack.count : count;
  const fault = takeItems(from, itemId, wanted, fromSlot);
  if (fault) return fault;
  const other = toSlot === undefined ? "invalid-slot" : stackAt(to.read(), toSlot);
  if (typeof other !== "string" && other.itemId !== itemId && wanted === stack.count) {
    return (
      takeItems(to, other.itemId, other.count, toSlot) ??
      putItems(to, itemId, wanted, toSlot) ??
      putItems(from, other.itemId, other.count, fromSlot)
    );
  }
  const topsUp = count === undefined && toSlot !== undefined;
  const moved = topsUp ? Math.min(wanted, roomFor(to, itemId, toSlot)) || wanted : wanted;
  const rest = wanted - moved;
  return putItems(to, itemId, moved, toSlot) ?? (rest > 0 ? putItems(from, itemId, rest, fromSlot) : undefined);
}

function stackLimit({ content, layout }: Container, itemId: string): number | ObjectSlotRejection {
  const entry = itemEntry(content, itemId);
  if (!entry) return "unknown-item";
  const isAccepted = layout.accepts === undefined || [layout.accepts].flat().some((kind) => kind === entry.kind);
  return isAccepted ? (entry.stack ?? MAX_STACK) : "wrong-kind";
}

function roomIn(stack: InventorySlot, itemId: string, limit: number): number {
  if (!stack) return limit;
  return stack.itemId === itemId ? Math.max(0, limit - stack.count) : 0;
}

function slotsUpTo(length: number, only: number | undefined): number[] {
  return [...Array(length).keys()].filter((at) => only === undefined || at === only);
}
