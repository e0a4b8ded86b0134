import { expect, test } from "bun:test";
import { defineItemUse } from "../../game/combatParts.js";
import { defineLoadout } from "./defineLoadout.js";
import { defineWorldItems } from "./defineWorldItems.js";
import { catalog, OK, refused, stock } from "./stock.fixture.js";

test("a loadout gives everything or nothing, and may replace what is there", () => {
  const inventories = { hand: [{ item: "sword" }], bag: [{ item: "ore", count: 2, slot: 2 }] };
  const kit = defineLoadout({ id: "kit", inventories, currencies: [{ currency: "gold", count: 5 }] }, catalog);
  const { ctx, own, show } = stock();
  own.put("bag", "wood", 30);
  expect([kit.apply(ctx, "ann"), show("hand")]).toEqual([refused("slot-occupied"), "-"]);
  expect(kit.apply(ctx, "ann", { replace: true })).toEqual(OK);
  expect([show("hand"), show("bag"), ctx.game.economy.balance("ann", "gold")]).toEqual(["sword 1", "-, -, ore 2", 5]);
});

test.each([
  [{ inventories: { bag: [{ item: "wod" }] } }, 'inventories.bag[0].item is the item "wod"'],
  [{ inventories: { belt: [] } }, "inventories.belt is not one of"],
  [{ inventories: { hand: [{ item: "wood" }] } }, "inventories.hand[0] cannot go into an empty hand: wrong-kind"],
  [
    { inventories: { bag: [{ item: "sword", count: 3 }, { item: "ore" }] } },
    "inventories.bag[1] cannot go into an empty bag: no-space",
  ],
  [{ currencies: [{ currency: "gold", count: -1 }] }, "currencies[0].count"],
])("the loadout %j fails when defined", (fields, message) => {
  expect(() => defineLoadout({ id: "kit", ...fields }, catalog)).toThrow(`Loadout "kit": ${message}`);
});

test("a use takes its item and starts its cooldown, unless it refuses", () => {
  const drink = (ctx, { userId }) =>
    ctx.scene.entity.effect({ to: userId, effect: "heal", amount: 3 })[0].amount > 0 ? null : { reason: "unhurt" };
  const uses = defineItemUse(
    { potion: { cooldownSeconds: 1, apply: drink }, sword: { consumes: 0, apply() {} } },
    catalog,
  );
  const { ctx, own, show, steps } = stock();
  for (const [item, count] of [
    ["potion", 3],
    ["wood", 1],
    ["sword", 1],
  ])
    own.put("bag", item, count);
  const use = (slot, inventoryId = "bag") => uses.use(ctx, "ann", { inventoryId, slot }).reason ?? "ok";
  expect([use(0), use(0), use(1), use(2), use(3), use(0, "hand"), use(0, "hat")]).toEqual([
    "ok",
    "on-cooldown",
    "not-usable",
    "ok",
    "invalid-slot",
    "insufficient",
    "unknown-inventory",
  ]);
  steps(20);
  expect(use(0)).toBe("ok");
  steps(20);
  expect([use(0), uses.readyIn(ctx, "ann", "potion"), show("bag")]).toEqual(["unhurt", 0, "potion 1, wood 1, sword 1"]);
  expect(() => defineItemUse({ poton: { apply() {} } }, catalog)).toThrow('is the item "poton"');
});

const ground = defineWorldItems({ lifetimeSeconds: 3, kindOf: ({ item }) => item ?? "purse" }, catalog);

test("a pile goes to whoever is near and allowed, as far as it fits", () => {
  const { ctx, entity, own, show } = stock({ systems: [ground.system] });
  const [ore, gold] = ground.spawn(
    ctx,
    [
      { item: "ore", count: 14 },
      { currency: "gold", count: 7 },
    ],
    [5, 0, 0],
  );
  const [bobs] = ground.spawn(ctx, [{ item: "wood", count: 1 }], [5, 0, 0], { ownerId: "bob" });
  const pick = (id, inventoryId = "bag") => {
    const { record, reason } = ground.pickup(ctx, "ann", id, inventoryId);
    return reason ?? record.count;
  };
  expect([pick(ore), pick("ann"), entity.get(gold).name]).toEqual(["too-far", "not-found", "purse"]);
  entity.setPose("ann", { position: [4, 0, 0] });
  expect(
    ground
      .inReach(ctx, "ann")
      .map(({ count }) => count)
      .sort(),
  ).toEqual([14, 7]);
  expect([pick(bobs), pick(ore, "hand"), pick(ore, "hat"), pick(ore), pick(ore), pick(gold), pick(gold)]).toEqual([
    "not-yours",
    "wrong-kind",
    "unknown-inventory",
    12,
    "no-space",
    7,
    "not-found",
  ]);
  expect([ground.get(ctx, ore).count, own.count("bag", "ore"), ctx.game.economy.balance("ann", "gold")]).toEqual([
    2, 12, 7,
  ]);
  expect(ground.drop(ctx, "ann", { inventoryId: "bag", slot: 1, count: 3 }).record).toMatchObject({
    itemId: "ore",
    count: 3,
    position: [4, 0, 0],
  });
  expect(ground.drop(ctx, "ann", { inventoryId: "bag", slot: 1, count: -1 })).toEqual(refused("invalid-quantity"));
  expect(show("bag")).toBe("ore 4, ore 1, ore 4");
});

test("a pile vanishes after its lifetime, so it cannot be laid without the system", () => {
  const { ctx, steps } = stock({ systems: [ground.system] });
  const wood = [{ item: "wood", count: 1 }];
  const [id] = ground.spawn(ctx, wood, [0, 0, 0]);
  steps(59);
  expect(ground.get(ctx, id)).not.toBeNull();
  steps(22);
  expect(ground.get(ctx, id)).toBeNull();
  expect(() => ground.spawn(stock().ctx, wood, [0, 0, 0])).toThrow("Add the system of defineWorldItems");
  expect(() => ground.spawn(ctx, [{ item: "wod", count: 1 }], [0, 0, 0])).toThrow("drops[0].item");
});
