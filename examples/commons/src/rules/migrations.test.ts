import { expect, test } from "bun:test";
import { piles } from "./bag.js";
import { beacon } from "./beacon.js";
import { RESOURCES } from "./catalog.js";
import { game } from "./game.js";
import { heightAt } from "./terrain.js";
import { valley } from "./valley.fixture.js";
// Saved by version 2, with most of its trees, plants and animals taken out. Ann has a cottage, a campfire in the hills,
// a pile on the ground and a felled tree whose regrowth is scheduled.
import version2 from "./version2.fixture.json";

test("goods that version 1 kept in wallets move into bags, and what does not fit is kept", () => {
  const old = valley(undefined, { ...game, version: 1, migrations: {}, systems: game.systems.slice(1) });
  old.ctx.game.economy.grant("ann", "wood", 170);
  const { has, run, runner } = valley(old.runner.snapshot());
  expect(has("ann", "wood")).toBe(160);
  run("ann", "drop", { slot: 0 });
  runner.leave("ann");
  runner.join("ann");
  expect(has("ann", "wood")).toBe(150);
});

test("a world from version 2 keeps what players made, and has each tree once, where it was", () => {
  const { ctx, wait, has, at, put, run } = valley(version2);
  const coins = has("ann", "coins");
  wait(50);
  const saved = version2.tables.objects.rows.map(([, object]) => object);
  expect(saved.length).toBeGreaterThan(15);
  for (const { catalogId, position, state } of saved) {
    const [x, y, z] = position;
    const [found, ...others] = ctx.scene.object.inBox([x, -9, z], [x, 99, z]);
    expect([found.catalogId, others, heightAt(x, z)]).toEqual([
      catalogId === "stump" ? "cherry" : catalogId,
      [],
      expect.closeTo(y, 9),
    ]);
    expect(found.state).toEqual(RESOURCES[found.catalogId] ? undefined : state);
  }
  const kinds = new Set(ctx.scene.entity.list().map(({ name }) => name));
  expect([...kinds].sort()).toEqual(["duck", "rabbit", "sheep", "stonePile", "villagerBlue", "villagerRed"]);
  expect([ctx.scene.entity.get("animal-0"), piles.inReach(ctx, "ann").length]).toEqual([null, 1]);
  expect([beacon.read(ctx).brought.wood, has("ann", "coins") - coins]).toEqual([10, 15]);

  put("ann", 5, -9);
  expect(run("ann", "demolish", { id: at(5, -12).instanceId })).toBe("applied");
  wait(10);
  expect(has("ann", "coins") - coins).toBe(15);
});
