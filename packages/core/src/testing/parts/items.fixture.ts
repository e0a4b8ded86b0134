import { defineItemUse } from "../../game/combatParts.js";
import { defineLoadout } from "../../gameplay/items/defineLoadout.js";
import { defineWorldItems } from "../../gameplay/items/defineWorldItems.js";
import { createLootRegistry, grantDrops } from "../../gameplay/items/lootRegistry.js";
import { catalog } from "../../gameplay/items/stock.fixture.js";
import type { PartCase } from "./partCase.fixture.js";

const INVENTORIES = { "inventory:bag": "owner", "inventory:hand": "all" } as const;
const annOf = (ctx) => ctx.game.inventories.of("ann");
const kit = defineLoadout({ id: "kit", inventories: { bag: [{ item: "potion", count: 3 }] } }, catalog);
const loot = createLootRegistry([{ id: "vein", entries: [{ item: "ore", count: [1, 8] }] }], catalog);
const ground = defineWorldItems({ lifetimeSeconds: 1.5 }, catalog);
const uses = defineItemUse(
  {
    potion: {
      cooldownSeconds: 1,
      apply: (ctx, { userId }) => ctx.scene.entity.effect({ to: userId, effect: "heal", amount: 3 }),
    },
  },
  catalog,
);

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
  {
    name: "loadouts, item use and loot",
    game: { ...catalog, systems: [uses.system] },
    tables: { ...INVENTORIES, "cooldowns:item": "owner", "entity:cooldowns:item": "nobody" },
    act(ctx) {
      kit.apply(ctx, "ann");
      uses.use(ctx, "ann", { inventoryId: "bag", slot: 0 });
    },
    more(ctx) {
      uses.use(ctx, "ann", { inventoryId: "bag", slot: 0 });
      grantDrops(ctx, "ann", "bag", loot.roll("vein", ctx.rng));
    },
    read: (ctx) => [
      annOf(ctx).count("bag", "potion"),
      uses.readyIn(ctx, "ann", "potion") > 0,
      ctx.scene.entity.stats.get("ann", "health").current,
    ],
    sees: { host: [2, true, 7], bob: [0, false, 7] },
    secrets: ["potion"],
  },
  {
    name: "dropped items",
    game: { ...catalog, systems: [ground.system] },
    tables: { ...INVENTORIES, "entity:worldItemExpiries": "nobody" },
    act: (ctx) => void ground.spawn(ctx, [{ item: "ore", count: 20 }], [1, 0, 0]),
    more: (ctx) => void ground.pickup(ctx, "ann", ground.inReach(ctx, "ann")[0].instanceId, "bag"),
    read: (ctx) => ground.inReach(ctx, "bob").map(({ itemId, count }) => [itemId, count]),
    sees: { host: [["ore", 20]] },
  },
];
