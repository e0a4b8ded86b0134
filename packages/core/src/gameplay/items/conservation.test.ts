import { expect, test } from "bun:test";
import fc from "fast-check";
import { defineItemUse } from "../../game/combatParts.js";
import { STATE } from "../../state/worldState.js";
import { defineLoadout } from "./defineLoadout.js";
import { defineWorldItems } from "./defineWorldItems.js";
import { createLootRegistry, grantDrops } from "./lootRegistry.js";
import { catalog, ITEMS, stock } from "./stock.fixture.js";

const USERS = ["ann", "bob"];
const ground = defineWorldItems({ lifetimeSeconds: null }, catalog);
const kit = defineLoadout(
  { id: "kit", inventories: { bag: [{ item: "potion", count: 2 }] }, currencies: [{ currency: "gold", count: 3 }] },
  catalog,
);
const loot = createLootRegistry(
  [
    {
      id: "all",
      rolls: 2,
      entries: [{ item: "ore", count: [1, 9] }, { item: "sword" }, { currency: "gold", count: [1, 9] }],
    },
  ],
  catalog,
);
const uses = defineItemUse({ potion: { apply: (ctx) => (ctx.rng() < 0.5 ? { reason: "spilt" } : null) } }, catalog);

const mostly = (good, ...bad) => fc.oneof({ arbitrary: fc.constantFrom(...good), weight: 12 }, fc.constantFrom(...bad));
const slot = mostly([0, 0, 1, 2, undefined, undefined], -1, 3, 0.5, "0", null);
const inventoryId = mostly(["bag", "bag", "bag", "hand"], "__proto__");
const steps = fc.record({
  user: fc.constantFrom(...USERS),
  itemId: mostly(["wood", "wood", "ore", ...Object.keys(ITEMS)], "constructor"),
  count: mostly([1, 1, 2, 3, 5, 11], 0, -2, 1.5, Number.NaN, "2", 2 ** 53),
  box: mostly(["chest", "chest", "rack"], "nothing"),
  whole: fc.boolean(),
  slot,
  toSlot: slot,
  inventoryId,
  toId: inventoryId,
  ending: mostly(["commit"], "refuse", "throw"),
});

const isOk = (result) => result.status === "ok" || result.ok === true;
const other = (user) => (user === "ann" ? "bob" : "ann");
const sumOf = (drops) => drops.map(({ item, currency, count }) => [item ?? currency, count]);

/** Each gives its result, and what it makes or destroys if that is good. */
const OPERATIONS = {
  put: (_, own, s) => [own.put(s.inventoryId, s.itemId, s.count, { slot: s.slot }), [[s.itemId, s.count]]],
  take: (_, own, s) => [own.take(s.inventoryId, s.itemId, s.count, { slot: s.slot }), [[s.itemId, -s.count]]],
  move: (_, own, s) => [own.move(s.inventoryId, s.slot, s.toId, s.toSlot, s.whole ? undefined : s.count)],
  split: (_, own, s) => [own.split(s.inventoryId, s.slot, s.count)],
  store: (ctx, _, { box, inventoryId, itemId, count, slot }) => [
    ctx.scene.object.slots.transferIn(box, { inventoryId, itemId, count, slot }),
  ],
  fetch: (ctx, _, { box, inventoryId, itemId, count, slot }) => [
    ctx.scene.object.slots.transferOut(box, { inventoryId, itemId, count, slot }),
  ],
  tidy: (ctx, _, s) => [ctx.scene.object.slots.move("chest", s.slot, s.box, s.toSlot)],
  sell(ctx, _, { user, inventoryId, toId, itemId, count }) {
    const places = { from: { ownerId: user, inventoryId }, to: { ownerId: other(user), inventoryId: toId } };
    const moved = ctx.game.inventories.transfer({ ...places, itemId, count });
    if (!isOk(moved)) return [moved];
    ctx.game.economy.grant(user, "gold", 2);
    const unpaid = ctx.game.economy.charge(other(user), "gold", 2);
    return [unpaid ? { ...unpaid, undo: true } : moved];
  },
  drop: (ctx, _, s) => [ground.drop(ctx, s.user, { ...s, count: s.whole ? undefined : s.count })],
  pickup: (ctx, _, s) => [
    ground.pickup(ctx, s.user, ground.inReach(ctx, s.user).at(s.whole ? 0 : -1)?.instanceId, s.inventoryId),
  ],
  use: (ctx, _, s) => [uses.use(ctx, s.user, s), [["potion", -1]]],
  kit: (ctx, _, s) => [
    kit.apply(ctx, s.user),
    [
      ["potion", 2],
      ["gold", 3],
    ],
  ],
  loot(ctx, _, s) {
    const drops = loot.roll("all", ctx.rng);
    if (s.whole) return [{ ok: ground.spawn(ctx, drops, [0, 0, 0]).length > 0 }, sumOf(drops)];
    return [grantDrops(ctx, s.user, s.inventoryId, drops), sumOf(drops)];
  },
};

/** Counts all that there is from the rows themselves, and checks each stack on the way. */
function census(ctx) {
  const totals = { gold: 0, wood: 0, ore: 0, sword: 0, potion: 0 };
  const rows = (name) =>
    ctx[STATE].tables
      .get(name)
      .entries()
      .map(([, row]) => row);
  const held = (id) => ctx.scene.object.get(id).slots?.slots ?? [];
  const weapons = [...rows("inventory:hand").flat(), ...held("rack")].filter(Boolean);
  for (const { itemId, count } of [...rows("inventory:bag").flat(), ...held("chest"), ...weapons].filter(Boolean)) {
    if (!Number.isInteger(count) || count < 1 || count > ITEMS[itemId].stack)
      throw new Error(`A stack of ${count} ${itemId}`);
    totals[itemId] += count;
  }
  if (weapons.some(({ itemId }) => itemId !== "sword")) throw new Error("A weapon's slot holds something else");
  for (const { meta } of ctx.scene.entity.list())
    if (meta) totals[meta.worldItem.itemId ?? "gold"] += meta.worldItem.count;
  for (const { gold } of rows("wallets")) totals.gold += gold;
  return totals;
}

test("items and money are conserved through any operations, refusals and restores", () => {
  const succeeded = new Set();
  const names = fc.constantFrom(...Object.keys(OPERATIONS), "save", "restore");
  const property = fc.property(
    fc.array(fc.tuple(names, steps), { minLength: 20, maxLength: 80, size: "max" }),
    (script) => {
      let change = null;
      const apply = (ctx, { at }) => {
        const [name, step] = script[at];
        const [result, made = []] = OPERATIONS[name](ctx, ctx.player.inventory, step);
        if (step.ending === "throw") throw new Error("on purpose");
        if (step.ending === "refuse" || result.undo) return { reason: "undone" };
        // A refusal is not passed on, so that only the operation's own undoing keeps the count.
        if (isOk(result)) change = made;
        return null;
      };
      const { ctx, entity, own, slots, failures } = stock({ systems: [ground.system], commands: { step: { apply } } });
      entity.spawn("hero", { id: "bob" });
      own.put("bag", "wood", 13);
      slots.put("chest", "wood", 7);
      ctx.game.inventories.of("bob").put("bag", "ore", 5);
      let expected = { gold: 0, wood: 20, ore: 5, sword: 0, potion: 0 };
      const save = () => JSON.stringify([ctx.snapshot(), expected]);
      let saved = save();
      for (const [at, [name, { user }]] of script.entries()) {
        change = null;
        if (name === "save") saved = save();
        else if (name === "restore") {
          const [snapshot, then] = JSON.parse(saved);
          ctx.hydrate(snapshot);
          expected = then;
        } else ctx.game.commands.runAs(user, "step", { at });
        for (const [id, count] of change ?? []) expected[id] += count;
        if (change) succeeded.add(name);
        expect(census(ctx)).toEqual(expected);
      }
      expect(failures.filter((failure) => !failure.endsWith("on purpose"))).toEqual([]);
    },
  );
  fc.assert(property, { seed: Number(process.env.SEED ?? 9), numRuns: Number(process.env.RUNS ?? 80) });
  expect([...succeeded].sort()).toEqual(Object.keys(OPERATIONS).sort());
}, 600_000);
