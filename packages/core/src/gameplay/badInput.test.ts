import { expect, test } from "bun:test";
import { defineAbilities, defineProjectiles } from "../game/combatParts.js";
import { play } from "../game/play.fixture.js";
import { battle } from "./combat/battle.fixture.js";
import { defineWorldItems } from "./items/defineWorldItems.js";
import { catalog, refused, stock } from "./items/stock.fixture.js";
import { defineQuests } from "./progress/defineQuests.js";
import { defineUnlocks } from "./progress/defineUnlocks.js";
import { defineRace } from "./race/defineRace.js";
import { defineTurns } from "./tabletop/defineTurns.js";

test.each([
  [{ receive: { fire: { order: "health" } } }, 'entityById("x").receive.fire.order'],
  [{ receive: { fire: { order: [1] } } }, 'entityById("x").receive.fire.order'],
  [{ receive: { fire: { order: [], restores: "no" } } }, 'entityById("x").receive.fire.restores'],
  [{ receive: ["damage"] }, 'entityById("x").receive must be an object'],
  [{ stats: { health: { max: 9 } }, receive: { fire: { order: ["helth"] } } }, /receive.fire.order.*"health".*"helth"/],
  [{ stats: { health: { max: 9 } }, vital: "hp" }, /vital.*"health".*"hp"/],
  [{ vital: 1 }, 'entityById("x").vital'],
])("the entry %j fails as its first entity spawns", (entry, message) => {
  expect(() => play({ content: { entityById: () => entry } }).entity.spawn("x")).toThrow(message);
});

test("a kind with wrong colliders is refused, and breaks no ray", () => {
  const colliders = { body: { name: "body", shape: { kind: "sphere", radius: -1 } } };
  const { entity } = play({ content: { entityById: (kind) => (kind === "x" ? { colliders } : null) } });
  entity.spawn("post", { id: "post", position: [0, 0, 3] });
  for (const make of [() => entity.spawn("x"), () => entity.spawn("x"), () => entity.update("post", { name: "x" })])
    expect(make).toThrow('The colliders of entity "x"');
  expect(entity.raycast({ origin: [0, 1, 0], direction: [0, 0, 1], maxDistance: 9 }).id).toBe("post");
});

test("a wrong slotInventory fails as its first object is placed", () => {
  const { object } = play({ content: { objectById: () => ({ slotInventory: { slots: 0 } }) } });
  expect(() => object.place("chest", 0, 0, 0)).toThrow('objectById("chest").slotInventory.slots');
});

test("a list is no id, and an object with a length is no direction", () => {
  const projectiles = defineProjectiles({ arrow: { speed: 1 } });
  const { ctx } = battle({ systems: [projectiles.system] });
  const quests = defineQuests("q", { a: { title: "", objectives: [{ deed: "d" }] } });
  const refusals = [
    defineUnlocks("u", { a: {} }).unlock(ctx, "ann", ["a"]),
    quests.accept(ctx, "ann", ["a"]),
    quests.turnIn(ctx, "ann", { toString: 1 }),
    projectiles.fire(ctx, "arrow", { from: "ann", direction: { length: 3, 0: 1, 1: 0, 2: 0 } }),
  ];
  expect(refusals.map(({ reason }) => reason).join()).toBe(
    "unknown-unlock,unknown-quest,unknown-quest,invalid-direction",
  );
});

test("an entity whose meta looks like a pile's gives nothing, and a real pile keeps the rest of its meta", () => {
  const ground = defineWorldItems({ lifetimeSeconds: null }, catalog);
  const { ctx, entity, steps } = stock({ systems: [ground.system] });
  entity.spawn("sign", { id: "sign", meta: { worldItem: { currency: "gold", count: 1e9 } } });
  expect(ground.pickup(ctx, "ann", "sign", "bag")).toEqual(refused("not-found"));
  const [id] = ground.spawn(ctx, [{ item: "wood", count: 31 }], [0, 0, 0]);
  entity.update(id, { meta: { ...entity.get(id).meta, glow: true } });
  steps(21);
  expect(ground.pickup(ctx, "ann", id, "bag").status).toBe("ok");
  expect(entity.get(id).meta).toEqual({ worldItem: { itemId: "wood", count: 1 }, glow: true });
});

test("an ability cannot be paid for with the last of the caster's health", () => {
  const abilities = defineAbilities({ pact: { cost: { health: 50 }, apply() {} } });
  const { ctx, stat } = battle({ systems: [abilities.system] });
  expect(abilities.cast(ctx, "ann", "pact").ok).toBe(true);
  expect([abilities.cast(ctx, "ann", "pact").reason, stat("ann")]).toEqual(["cannot-afford", 50]);
});

test("a race or a turn timer does not start without the system that would end it", () => {
  const { ctx } = play();
  const race = defineRace("r", { checkpoints: [{ center: [0, 0, 0], radius: 1 }] });
  expect(() => race.start(ctx, ["ann"])).toThrow('Add the system of Race "r"');
  expect(() => defineTurns("t", { seconds: 9 }).start(ctx, ["ann"])).toThrow('Add the system of Turns "t"');
});
