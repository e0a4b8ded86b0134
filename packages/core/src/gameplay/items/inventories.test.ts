import { expect, test } from "bun:test";
import { defineGame } from "../../game/defineGame.js";
import { AWKWARD_STRINGS } from "../../game/play.fixture.js";
import { fromRuntimeObjectRow, toRuntimeObjectRow } from "../../persist/records/objectRows.js";
import { OK, refused, stock } from "./stock.fixture.js";

const bagOf = (ownerId) => ({ ownerId, inventoryId: "bag" });

test("put fills stacks before empty slots, and take empties the last stack first", () => {
  const { own, show } = stock();
  expect(own.put("bag", "wood", 7, { slot: 2 })).toEqual(OK);
  expect(own.put("bag", "wood", 5)).toEqual(OK);
  expect(show("bag")).toBe("wood 2, -, wood 10");
  expect([own.count("bag", "wood"), own.room("bag", "wood"), own.room("bag", "ore")]).toEqual([12, 18, 4]);
  expect([12, 13, -1].map((count) => own.has("bag", "wood", count))).toEqual([true, false, false]);
  expect(own.take("bag", "wood", 11)).toEqual(OK);
  expect(show("bag")).toBe("wood 1, -, -");
});

test("a refusal names its cause and changes nothing", () => {
  const { ctx, own } = stock();
  own.put("bag", "wood", 15);
  const before = ctx.sim.hash();
  const outcomes = {
    "no-space": own.put("bag", "wood", 16),
    "wrong-kind": own.move("bag", 0, "hand", 0),
    "slot-occupied": own.put("bag", "ore", 1, { slot: 0 }),
    "invalid-slot": own.put("bag", "ore", 1, { slot: 3 }),
    insufficient: own.take("bag", "wood", 6, { slot: 1 }),
    "unknown-inventory": own.move("bag", 0, "__proto__"),
    "unknown-item": own.put("bag", "gem"),
  };
  for (const [reason, outcome] of Object.entries(outcomes)) expect(outcome).toEqual(refused(reason));
  for (const itemId of [...AWKWARD_STRINGS, ["wood"], null])
    expect(own.put("bag", itemId)).toEqual(refused("unknown-item"));
  for (const count of [0, -1, 1.5, Number.NaN, Infinity, "1", null, 2 ** 53]) {
    const tries = [
      own.put("bag", "wood", count),
      own.take("bag", "wood", count),
      own.move("bag", 0, "bag", 2, count),
      own.split("bag", 0, count),
    ];
    expect(tries).toEqual(Array(4).fill(refused("invalid-quantity")));
  }
  for (const slot of [-1, 3, 0.5, "0", "length", null]) {
    const tries = [
      own.take("bag", "wood", 1, { slot }),
      own.move("bag", slot, "bag", 2),
      own.move("bag", 0, "bag", slot),
      own.split("bag", slot, 1),
    ];
    expect(tries).toEqual(Array(4).fill(refused("invalid-slot")));
  }
  expect(ctx.sim.hash()).toBe(before);
  expect(() => own.count("bga", "wood")).toThrow('one of "bag", "hand", not "bga"');
});

test("move tops up, swaps and splits", () => {
  const { own, show } = stock();
  own.put("bag", "wood", 8);
  own.put("bag", "wood", 5, { slot: 1 });
  expect(own.move("bag", 1, "bag", 0, 3)).toEqual(refused("no-space"));
  expect(own.move("bag", 1, "bag", 0)).toEqual(OK);
  expect(own.move("bag", 1, "bag", 1)).toEqual(OK);
  expect(show("bag")).toBe("wood 10, wood 3, -");
  expect(own.split("bag", 0, 4)).toEqual(OK);
  expect(show("bag")).toBe("wood 6, wood 3, wood 4");
  expect(own.split("bag", 0, 1)).toEqual(refused("no-space"));
  own.take("bag", "wood", 4);
  own.put("bag", "sword");
  expect(own.move("bag", 0, "bag", 2, 2)).toEqual(refused("slot-occupied"));
  expect(own.move("bag", 0, "bag", 2)).toEqual(OK);
  expect(show("bag")).toBe("sword 1, wood 3, wood 6");
  expect(own.move("bag", 0, "hand")).toEqual(OK);
  // The swap would put wood in the hand.
  expect(own.move("hand", 0, "bag", 1)).toEqual(refused("wrong-kind"));
  expect([show("bag"), show("hand")]).toEqual(["-, wood 3, wood 6", "sword 1"]);
});

test("two full bags can trade, and a trade that fails in part moves nothing", () => {
  const { ctx, own, show } = stock();
  own.put("bag", "wood", 30);
  ctx.game.inventories.of("bob").put("bag", "ore", 12);
  const trade = (wood) =>
    ctx.game.inventories.transfer(
      { from: bagOf("ann"), to: bagOf("bob"), itemId: "wood", count: wood },
      { from: bagOf("bob"), to: bagOf("ann"), itemId: "ore", count: 4 },
    );
  expect(trade(9)).toEqual(refused("no-space"));
  expect(trade(10)).toEqual(OK);
  expect([show("bag"), show("bag", "bob")]).toEqual(["wood 10, wood 10, ore 4", "ore 4, ore 4, wood 10"]);
});

test("an object keeps its contents through a move, a change of state and its row", () => {
  const { own, slots, object, show } = stock();
  own.put("bag", "wood", 25);
  const wood = (count, slot) => ({ inventoryId: "bag", itemId: "wood", count, slot });
  expect(slots.transferIn("chest", wood(21))).toEqual(refused("no-space"));
  expect(slots.transferIn("rack", wood(1))).toEqual(refused("wrong-kind"));
  expect(slots.transferIn("nothing", wood(99))).toEqual(refused("unknown-object"));
  expect(slots.put(object.place("wall", 0, 0, 0), "wood")).toEqual(refused("no-slot-inventory"));
  expect(slots.transferIn("chest", wood(12))).toEqual(OK);
  expect(slots.transferOut("chest", { ...wood(3, 0), userId: "bob" })).toEqual(OK);
  object.move("chest", 1, 0, 1);
  object.patchState("chest", { open: true });
  expect([show("chest"), show("bag"), show("bag", "bob")]).toEqual([
    "wood 7, wood 2",
    "wood 10, wood 3, -",
    "wood 3, -, -",
  ]);
  expect(fromRuntimeObjectRow(toRuntimeObjectRow(object.get("chest")))).toEqual(object.get("chest"));
  slots.clear("chest");
  expect([object.get("chest").slots, show("chest"), slots.get("nothing")]).toEqual([undefined, "-, -", null]);
});

test("a game that shrinks a bag or forgets an item loses nothing that was saved", () => {
  const old = stock();
  old.own.put("bag", "wood", 20);
  old.own.put("bag", "ore", 2);
  const { ctx, own, show } = stock({
    inventories: { bag: { slots: 1 } },
    content: { itemById: (id) => id === "wood" && { stack: 5 } },
  });
  ctx.hydrate(old.ctx.snapshot());
  expect(show("bag")).toBe("wood 10, wood 10, ore 2");
  expect([own.take("bag", "ore", 2), own.take("bag", "wood", 9)]).toEqual([OK, OK]);
  expect(own.put("bag", "wood")).toEqual(refused("no-space"));
  own.take("bag", "wood", 1);
  expect(show("bag")).toBe("wood 10");
});

test("a command can return a change as its result, and acts on the actor's inventory", () => {
  const commands = { get: { apply: (ctx, count) => ctx.player.inventory.put("bag", "ore", count) } };
  const { ctx, show } = stock({ commands });
  expect(ctx.game.commands.runAs("bob", "get", 2).status).toBe("applied");
  expect(ctx.game.commands.runAs("bob", "get", 11)).toMatchObject(refused("no-space"));
  expect([show("bag"), show("bag", "bob")]).toEqual(["-, -, -", "ore 2, -, -"]);
});

test.each([
  [{ bag: { slots: 0 } }, "inventories.bag.slots"],
  [{ bag: { slots: 1.5 } }, "inventories.bag.slots must be a whole number"],
  [{ bag: { slots: 1, accept: "a" } }, 'inventories.bag has no option "accept"'],
  [{ bag: { slots: 1, accepts: [1] } }, "inventories.bag.accepts"],
  [{ bag: { slots: 1, visibility: "near" } }, "inventories.bag.visibility"],
  [[], "inventories must be an object"],
])("inventories of %j fail when defined", (inventories, message) => {
  expect(() => defineGame({ name: "bad", inventories })).toThrow(message);
});
