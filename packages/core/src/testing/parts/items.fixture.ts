import { catalog } from "../../gameplay/items/stock.fixture.js";
import type { PartCase } from "./partCase.fixture.js";

const INVENTORIES = { "inventory:bag": "owner", "inventory:hand": "all" } as const;
const annOf = (ctx) => ctx.game.inventories.of("ann");

export const cases: PartCase[] = [
  {
    name: "inventories",
    game: catalog,
    tables: INVENTORIES,
    act(ctx) {
      ctx.player.inventory.put("bag", "potion", 5);
      ctx.player.inventory.put("hand", "sword");
    },
    more: (ctx) => void ctx.player.inventory.split("bag", 0, 1),
    read: (ctx) => [annOf(ctx).count("bag", "potion"), annOf(ctx).count("hand", "sword")],
    sees: { host: [5, 1], bob: [0, 1] },
    secrets: ["potion"],
  },
  {
    name: "containers on objects",
    game: catalog,
    tables: INVENTORIES,
    act(ctx) {
      ctx.scene.object.place("chest", 3, 0, 0, { instanceId: "c" });
      ctx.scene.object.slots.put("c", "ore", 6);
    },
    more: (ctx) => void ctx.scene.object.slots.transferOut("c", { inventoryId: "bag", itemId: "ore", count: 3 }),
    read: (ctx) => ctx.scene.object.slots.count("c", "ore"),
    sees: { host: 6 },
  },
];
