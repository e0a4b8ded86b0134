import { play } from "../../game/play.fixture.js";

export const ITEMS = {
  wood: { kind: "material", stack: 10 },
  ore: { kind: "material", stack: 4 },
  sword: { kind: "weapon", stack: 1 },
  potion: { stack: 3 },
};
const OBJECTS = { chest: { slotInventory: { slots: 2 } }, rack: { slotInventory: { slots: 1, accepts: "weapon" } } };

export const catalog = {
  content: {
    itemById: (id) => ITEMS[id],
    objectById: (id) => OBJECTS[id],
    entityById: (kind) => (kind === "hero" ? { stats: { health: { max: 10, current: 4 } } } : null),
  },
  inventories: { bag: { slots: 3 }, hand: { slots: 1, accepts: ["weapon"], visibility: "all" } },
};

export const OK = { status: "ok" };
export const refused = (reason) => ({ status: "rejected", reason });

/** Ann at the origin with empty inventories, a chest and a rack. `show` writes slots as "wood 3", or "-". */
export function stock(config = {}) {
  const game = play({ ...catalog, ...config });
  game.entity.spawn("hero", { id: "ann" });
  for (const id of ["chest", "rack"]) game.object.place(id, 9, 0, 9, { instanceId: id });
  const show = (id, ownerId = "ann") => {
    const { slots } = game.object.slots.get(id) ?? game.ctx.game.inventories.of(ownerId).state(id);
    return slots.map((stack) => (stack ? `${stack.itemId} ${stack.count}` : "-")).join(", ");
  };
  return { ...game, own: game.ctx.player.inventory, slots: game.object.slots, show };
}
