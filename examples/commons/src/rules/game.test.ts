import { expect, test } from "bun:test";
import { piles } from "./bag.js";
import { beacon } from "./beacon.js";
import { give } from "./purse.js";
import { heightAt, riverAt } from "./terrain.js";
import { valley } from "./valley.fixture.js";
import { wariness } from "./wariness.js";

test("a felled tree pays, and grows back across a restart though its feller has left", () => {
  const { run, put, has, at, runner } = valley();
  const id = at(5, -3).instanceId;
  expect(run("ann", "gather", { id })).toBe("too-far");
  put("ann", 5, -4);
  const results = [1, 2, 3, 4].map(() => run("ann", "gather", { id }));
  expect(results).toEqual(["applied", "applied", "applied", "nothing-to-gather"]);
  expect([has("ann", "wood"), has("ann", "coins")]).toEqual([6, 5]);
  runner.leave("ann");

  const later = valley(runner.snapshot());
  expect(later.ctx.scene.entity.get("ann").position).toEqual([5, heightAt(5, -4), -4]);
  expect(later.has("ann", "wood")).toBe(6);
  later.runner.leave("ann");
  later.wait(43);
  expect(later.at(5, -3).catalogId).toBe("stump");
  later.wait(3);
  expect(later.at(5, -3).catalogId).toBe("cherry");
});

test("a building needs goods and free dry ground, and only its owner can take it down, for a refund", () => {
  const { run, put, has, at, ctx } = valley();
  const fire = (x, z) => run("ann", "build", { kind: "campfire", x, z });
  expect(fire(2, -8)).toBe("insufficient-funds");
  give(ctx, "ann", { wood: 8 });
  expect([fire(5, -8), fire(40, 0), fire(2.5, -8), fire(2, -8)]).toEqual([
    "occupied",
    "too-far",
    "applied",
    "occupied",
  ]);
  const id = at(2.5, -8).instanceId;
  put("bob", 1, -8);
  expect([run("bob", "demolish", { id }), run("ann", "demolish", { id })]).toEqual(["not-yours", "applied"]);
  expect([has("ann", "wood"), at(2.5, -8)]).toEqual([8, undefined]);
  put("ann", -27, 30);
  expect(fire(-27, 33)).toBe("in-water");
});

test("a cottage pays its owner while they are in, and a neighbour's windmill doubles it", () => {
  const { run, has, ctx, wait, runner } = valley();
  give(ctx, "ann", { wood: 16, stone: 8 });
  give(ctx, "bob", { wood: 24, stone: 12, coins: 30 });
  run("ann", "build", { kind: "cottage", x: 5, z: -12 });
  wait(10);
  expect(has("ann", "coins")).toBe(3);
  run("bob", "build", { kind: "windmill", x: -5, z: -12 });
  wait(10);
  runner.leave("ann");
  wait(10);
  expect(has("ann", "coins")).toBe(9);
});

test("players raise the beacon together, it takes only what it needs, and berries sell at the market", () => {
  const { run, put, has, at, ctx } = valley();
  give(ctx, "ann", { wood: 25, berries: 3 });
  give(ctx, "bob", { stone: 20 });
  expect([run("ann", "contribute"), run("ann", "sell")]).toEqual(["too-far", "too-far"]);
  for (const userId of ["ann", "bob"]) put(userId, 0, 14);
  expect(["ann", "ann", "ann", "bob", "bob"].map((userId) => run(userId, "contribute"))[2]).toBe("nothing-to-give");
  expect([beacon.read(ctx).stage, at(0, 17).catalogId, has("ann", "wood")]).toEqual([1, "beaconBase", 5]);
  put("bob", 5, -4);
  run("bob", "gather", { id: at(5, -3).instanceId });
  put("ann", -8, 7);
  expect([run("ann", "sell"), has("ann", "coins"), has("bob", "wood")]).toEqual(["applied", 3, 3]);
});

test("a full bag takes nothing until a stack is put down, which a neighbour can pick up", () => {
  const { run, put, has, at, ctx } = valley();
  give(ctx, "ann", { stone: 160 });
  put("ann", 5, -4);
  const chop = () => run("ann", "gather", { id: at(5, -3).instanceId });
  expect([chop(), run("ann", "drop", { slot: 8 }), run("ann", "drop", { slot: 7 }), chop()]).toEqual([
    "no-space",
    "invalid-slot",
    "applied",
    "applied",
  ]);
  const pickUp = (userId) => run(userId, "pickUp", { id: piles.inReach(ctx, "ann")[0].instanceId });
  expect([pickUp("ann"), pickUp("bob")]).toEqual(["no-space", "too-far"]);
  put("bob", 4, -4);
  expect([pickUp("bob"), has("bob", "stone"), has("ann", "stone"), has("ann", "wood")]).toEqual([
    "applied",
    20,
    140,
    2,
  ]);
});

test("bad input is refused with its field's name, and changes nothing", () => {
  const { runner, ctx, run } = valley();
  const before = ctx.sim.hash();
  for (const [name, input, field] of [
    ["build", { kind: "constructor", x: 0, z: 0 }, "kind"],
    ["build", { kind: "campfire", x: "1", z: 0 }, "x"],
    ["gather", { id: 7 }, "id"],
    ["demolish", {}, "id"],
    ...["  ", "a".repeat(21), "a\nb"].map((text) => ["rename", { name: text }, "name"]),
  ]) {
    expect(runner.command("ann", name, input)).toMatchObject({
      reason: "invalid-input",
      detail: expect.stringContaining(field),
    });
  }
  expect(run("ann", "regrow", { id: "market", kind: "oak" })).not.toBe("applied");
  expect(ctx.sim.hash()).toBe(before);
});

test("only the animals near a player move", () => {
  const { ctx, wait } = valley();
  const before = ctx.scene.entity.list();
  wait(10);
  const moved = before.filter(({ id, position }) => `${ctx.scene.entity.get(id).position}` !== `${position}`);
  expect(moved.length).toBeWithin(10, before.length / 2);
  for (const { role, position } of moved)
    expect([role, Math.hypot(position[0], position[2] + 8) < 41]).toEqual(["npc", true]);
});

test("water halves a walker's speed, and has fish that fetch three coins", () => {
  const { ctx, put, run, wait, has, at, runner } = valley();
  const paceFrom = (x, z) => {
    put("ann", x, z);
    runner.input("ann", { held: ["moveForward"] });
    wait(0.6);
    return ctx.scene.entity.get("ann").velocity[2];
  };
  expect([paceFrom(0, -15), paceFrom(-27, 28)]).toEqual([expect.closeTo(6, 1), expect.closeTo(3, 1)]);
  put("bob", 4, riverAt(4) - 1);
  const id = at(4, riverAt(4)).instanceId;
  expect([1, 2, 3, 4].map(() => run("bob", "gather", { id })).at(-1)).toBe("nothing-to-gather");
  put("bob", -8, 7);
  expect([has("bob", "fish"), run("bob", "sell"), has("bob", "fish"), has("bob", "coins")]).toEqual([
    3,
    "applied",
    0,
    9,
  ]);
});

test("a garden by the water yields twice as much", () => {
  const { ctx, put, run, wait, has } = valley();
  for (const userId of ["ann", "bob"]) give(ctx, userId, { wood: 6, berries: 4 });
  put("bob", -3, 22);
  expect(run("ann", "build", { kind: "garden", x: 5, z: -12 })).toBe("applied");
  expect(run("bob", "build", { kind: "garden", x: -3, z: 25 })).toBe("applied");
  wait(10);
  expect([has("ann", "berries"), has("bob", "berries")]).toEqual([2, 4]);
});

test.each([
  ["sees a villager", 2, false],
  ["hears one chop wood", 7, true],
])("a sheep that %s runs away", (_, metres, chops) => {
  const { ctx, put, run, wait } = valley();
  const { entity, object } = ctx.scene;
  const id = entity.spawn("sheep", { position: [12, heightAt(12, 0), 0], behaviors: [wariness.behavior] });
  put("ann", 12, -metres);
  wait(1);
  expect(entity.distance(id, "ann")).toBeCloseTo(metres, 1);
  if (chops) expect(run("ann", "gather", { id: object.place("oak", 12, heightAt(12, -6), -6) })).toBe("applied");
  else entity.setPose(id, { rotationY: Math.PI });
  wait(3);
  expect(entity.distance(id, "ann")).toBeGreaterThan(8.9);
});
