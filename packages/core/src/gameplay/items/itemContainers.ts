import { checkOptions } from "../../base/checkOptions.js";
import type { Journal } from "../../state/journal.js";
import {
  type Container,
  countItems,
  type Fault,
  isCount,
  moveItems,
  putItems,
  roomFor,
  takeItems,
} from "./containers.js";
import type { InventoryResult, ItemContainers, ObjectSlotRejection, SlotOptions } from "./inventoryTypes.js";

/** A container, or why there is none. */
export type Found = Container | ObjectSlotRejection;

/** Does `work` to a container that was found. */
export function within(found: Found, work: (container: Container) => Fault): Fault {
  return typeof found === "string" ? found : work(found);
}

/** Runs a change, and undoes all of it if it refuses. */
export function changeItems(journal: Journal, change: () => Fault): InventoryResult {
  const reason = journal.transact(change, Boolean);
  return reason ? { status: "rejected", reason } : { status: "ok" };
}

/** The methods that inventories and objects share. Reads go through `findToRead`, which may throw instead. */
export function createItemContainers(journal: Journal, find: (id: string) => Found, findToRead = find): ItemContainers {
  const change = (id: string, work: (container: Container) => Fault): InventoryResult =>
    changeItems(journal, () => within(find(id), work));
  const measure = (how: typeof countItems) => (id: string, itemId: string) => {
    const found = findToRead(id);
    return typeof found === "string" ? 0 : how(found, itemId);
  };
  const alter =
    (how: typeof putItems) =>
    (id: string, itemId: string, count = 1, options: SlotOptions = {}) => {
      checkOptions("A put or take", options, ["slot"]);
      return change(id, (container) => how(container, itemId, count, options.slot));
    };
  const count = measure(countItems);
  return {
    count,
    has: (id, itemId, wanted = 1) => count(id, itemId) >= wanted && (wanted === 0 || isCount(wanted)),
    room: measure(roomFor),
    put: alter(putItems),
    take: alter(takeItems),
    move: (fromId, fromSlot, toId, toSlot, moved) =>
      change(fromId, (from) => within(find(toId), (to) => moveItems(from, fromSlot, to, toSlot, moved))),
    split: (id, slot, moved) =>
      change(id, (container) => {
        const empty = container.read().indexOf(null);
        if (empty < 0 || empty >= container.layout.slots) return "no-space";
        return moveItems(container, slot, container, empty, moved ?? 0);
      }),
    clear: (id) => change(id, (container) => void container.write([])),
  };
}
