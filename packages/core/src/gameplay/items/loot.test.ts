import { expect, test } from "bun:test";
import { seededRng } from "../../math/rng.js";
import { createLootRegistry, grantDrops } from "./lootRegistry.js";
import { lootTable } from "./lootTable.js";
import { catalog, OK, refused, stock } from "./stock.fixture.js";

/** The mean count of each item and currency in a roll of the first table. */
function means(...tables) {
  const [loot, rng, sums] = [createLootRegistry(tables, catalog), seededRng(1), {}];
  for (let roll = 0; roll < 10_000; roll++) {
    for (const { item, currency, count } of loot.roll(tables[0].id, rng))
      sums[item ?? currency] = (sums[item ?? currency] ?? 0) + count / 10_000;
  }
  return sums;
}
const about = (value) => expect.closeTo(value, 1);

test("a weighted table picks one entry a roll, by weight, and never one of no weight", () => {
  const entries = [
    { item: "wood", weight: 5, count: [1, 3] },
    { currency: "gold", weight: 2 },
    { weight: 3 },
    { item: "sword", weight: 0 },
  ];
  expect(means({ id: "a", rolls: 2, entries })).toEqual({ wood: about(2), gold: about(0.4) });
});

test("an independent table tries each entry, and rolls a nested one as often as its count", () => {
  const entries = [
    { item: "wood", chance: 0.25 },
    { item: "sword", chance: 0 },
    { table: "b", count: 3 },
  ];
  const nested = { id: "b", entries: [{ generate: (rng) => (rng() < 0.5 ? "ore" : "potion") }] };
  expect(means({ id: "a", mode: "independent", entries }, nested)).toEqual({
    wood: about(0.25),
    ore: about(1.5),
    potion: about(1.5),
  });
});

test("drops are granted whole or not at all", () => {
  const { ctx, own } = stock();
  const grant = (count) =>
    grantDrops(ctx, "ann", "bag", [
      { currency: "gold", count: 5 },
      { item: "ore", count },
    ]);
  expect([grant(13), grant(12)]).toEqual([refused("no-space"), OK]);
  expect([ctx.game.economy.balance("ann", "gold"), own.count("bag", "ore")]).toEqual([5, 12]);
});

test.each([
  [{ item: "wood", weight: -1 }, ".weight must be a finite number from 0"],
  [{ item: "wood", chance: 0.5 }, ' has no option "chance"'],
  [{ item: "wood", currency: "gold" }, " has both item and currency"],
  [{ item: "wood", count: [3, 2] }, ".count must be a whole number from 3"],
  [{ item: "wood", count: 0.5 }, ".count must be a whole number"],
  [{ currency: 7 }, ".currency must be a string"],
])("lootTable refuses the entry %j, with its path", (entry, message) => {
  expect(() => lootTable({ id: "orc", entries: [{}, entry] })).toThrow(`lootTable("orc").entries[1]${message}`);
});

test("a registry refuses unknown items and tables, cycles and runaway nesting", () => {
  const define =
    (...entries) =>
    () =>
      createLootRegistry(
        entries.map((entry, at) => ({ id: "abc"[at], entries: [entry] })),
        catalog,
      );
  expect(define({ item: "wod" })).toThrow('lootTable("a").entries[0].item is the item "wod"');
  expect(define({ table: "z" })).toThrow('lootTable("a").entries[0].table is "z"');
  expect(define({ table: "b" }, { table: "c" }, { table: "b" })).toThrow(
    'lootTable("c").entries[0].table makes a cycle: a → b → c → b',
  );
  expect(define({ table: "b", count: 999 }, { table: "c", count: 999 }, {})).toThrow('lootTable("a") could pick');
  expect(define({ weight: 0 })).toThrow("no weight above zero");
  const table = { id: "a", entries: [{ item: "wood" }] };
  expect(lootTable(table)).toBe(table);
  expect(() => createLootRegistry([table, table], catalog)).toThrow("Two loot tables");
  expect(() => createLootRegistry([table], catalog).roll("b", () => 0)).toThrow('not "b"');
});
