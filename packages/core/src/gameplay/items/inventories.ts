import { checkChoice, checkOptions, checkString } from "../../base/checkOptions.js";
import { namedEntries } from "../../codec/namedEntries.js";
import type { GameContextContent } from "../../state/content.js";
import { checkObject } from "../../state/objectStore.js";
import type { InventorySlot, SceneObject } from "../../state/sceneTypes.js";
import type { WorldState } from "../../state/worldState.js";
import { slotLayoutOf } from "../checkEntries.js";
import { type Container, checkLayout, type Fault, fitSlots, putItems, takeItems } from "./containers.js";
import type {
  GameContextInventories,
  InventoryDeclaration,
  InventoryResult,
  ItemPlace,
  ItemTransfer,
  ObjectSlotTransfer,
  PlayerInventory,
  SceneObjectSlots,
} from "./inventoryTypes.js";
import { changeItems, createItemContainers, type Found, within } from "./itemContainers.js";

/** A game's inventories by name. */
export type InventoryDeclarations = Readonly<Record<string, InventoryDeclaration>>;

/** Throws, with its path, at a wrong or unknown field of a game's inventories. */
export function checkInventories(declarations: InventoryDeclarations): void {
  for (const [id, declaration] of namedEntries("inventories", declarations)) {
    checkLayout(`inventories.${id}`, declaration, "visibility");
    checkChoice(`inventories.${id}.visibility`, declaration.visibility ?? "owner", ["owner", "all", "nobody"]);
  }
}

/** Makes `ctx.game.inventories` and `ctx.scene.object.slots`. Each inventory is a table by owner, of those not empty. */
export function createInventories(
  state: WorldState,
  content: GameContextContent,
  declarations: InventoryDeclarations,
  actorId: () => string,
): { inventories: GameContextInventories; slots: SceneObjectSlots } {
  const { journal, allObjects: objects } = state;
  const declared = new Map(
    Object.entries(declarations).map(([id, layout]) => {
      const visibility = layout.visibility ?? "owner";
      return [id, { layout, table: state.table<readonly InventorySlot[]>({ name: `inventory:${id}`, visibility }) }];
    }),
  );

  function findInventory(ownerId: string, inventoryId: string): Found {
    checkString("An inventory's owner", ownerId);
    const inventory = declared.get(inventoryId);
    if (!inventory) return "unknown-inventory";
    const { layout, table } = inventory;
    return {
      layout,
      content,
      read: () => fitSlots(layout, table.get(ownerId)),
      write: (slots) => (slots.some(Boolean) ? table.set(ownerId, slots) : table.put(ownerId, undefined)),
    };
  }

  function findObject(instanceId: string): Found {
    const object = objects.get(instanceId);
    if (!object) return "unknown-object";
    const layout = slotLayoutOf(content, object.catalogId);
    if (!layout) return "no-slot-inventory";
    const latest = (): SceneObject => objects.get(instanceId) as SceneObject;
    return {
      layout,
      content,
      read: () => fitSlots(layout, latest().slots?.slots),
      write: (slots) =>
        objects.put(instanceId, checkObject({ ...latest(), slots: slots.some(Boolean) ? { slots } : undefined })),
    };
  }

  function findPlace(place: ItemPlace): Found {
    const isObject = "instanceId" in place;
    checkOptions("A transfer's place", place, isObject ? ["instanceId", "slot"] : ["ownerId", "inventoryId", "slot"]);
    return isObject ? findObject(place.instanceId) : findInventory(place.ownerId, place.inventoryId);
  }

  function transfer(...transfers: ItemTransfer[]): InventoryResult {
    const each = (end: "from" | "to", how: typeof putItems): Fault => {
      for (const one of transfers) {
        checkOptions("A transfer", one, ["from", "to", "itemId", "count"]);
        const { itemId, count = 1, [end]: place } = one;
        const fault = within(findPlace(place), (container) => how(container, itemId, count, place.slot));
        if (fault) return fault;
      }
      return undefined;
    };
    return changeItems(journal, () => each("from", takeItems) ?? each("to", putItems));
  }

  const transferWith = (isInward: boolean) => (instanceId: string, options: ObjectSlotTransfer) => {
    checkOptions("An object's transfer", options, ["inventoryId", "itemId", "count", "slot", "userId"]);
    const { inventoryId, itemId, count, slot, userId = actorId() } = options;
    const object = { instanceId, slot };
    const own = { ownerId: userId, inventoryId };
    const found = findObject(instanceId);
    if (typeof found === "string") return changeItems(journal, () => found);
    return transfer({ from: isInward ? own : object, to: isInward ? object : own, itemId, count });
  };

  function of(ownerId: string): PlayerInventory {
    const find = (inventoryId: string): Found => findInventory(ownerId, inventoryId);
    const findToRead = (inventoryId: string): Container =>
      find(checkChoice("The name of one of the game's inventories", inventoryId, [...declared.keys()])) as Container;
    return { ...createItemContainers(journal, find, findToRead), state: (id) => ({ slots: findToRead(id).read() }) };
  }

  return {
    inventories: { of, has: (inventoryId) => declared.has(inventoryId), transfer },
    slots: {
      ...createItemContainers(journal, findObject),
      get(instanceId) {
        const found = findObject(instanceId);
        return typeof found === "string" ? null : { slots: found.read() };
      },
      transferIn: transferWith(true),
      transferOut: transferWith(false),
    },
  };
}
