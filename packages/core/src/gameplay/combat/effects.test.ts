import { expect, test } from "bun:test";
import { defineGame } from "../../game/defineGame.js";
import { createTestWorld } from "../../testing/world/createTestWorld.js";
import { battle, content } from "./battle.fixture.js";

test("damage goes through a shield into health, by the kind's scale, and healing fills only health", () => {
  const { entity, stat } = battle();
  entity.spawn("knight", { id: "k" });
  expect(entity.effect({ to: "k", effect: "damage", amount: 30 })).toEqual([
    {
      instanceId: "k",
      effect: "damage",
      amount: 15,
      lethal: false,
      applied: [
        { stat: "shield", delta: -10 },
        { stat: "hp", delta: -5 },
      ],
    },
  ]);
  expect(entity.effect({ to: "k", effect: "heal", amount: 99 })[0].amount).toBe(5);
  expect([stat("k", "shield"), stat("k", "hp"), entity.isDead("k")]).toEqual([0, 20, false]);
  for (const effect of ["poison", "constructor"]) expect(entity.effect({ to: "k", effect, amount: 1 })).toEqual([]);
  expect(entity.effect({ to: "nobody", effect: "damage", amount: 1 })).toEqual([]);
});

test("an entity dies once, and takes no effect until it is revived", () => {
  const { entity, heard, stat } = battle();
  const [deaths, effects] = [heard("entity.died"), heard("entity.effect")];
  entity.spawn("orc", { id: "o", position: [1, 0, 2] });
  entity.stats.set("o", "health", { min: 0.1, current: 0.3 });
  const hit = () => entity.effect({ from: "ann", to: "o", effect: "damage", amount: 500 });
  expect([hit()[0].lethal, hit(), entity.effect({ to: "o", effect: "heal", amount: 5 })]).toEqual([true, [], []]);
  expect(deaths).toEqual([{ instanceId: "o", catalogId: "orc", position: [1, 0, 2], effect: "damage", by: "ann" }]);
  expect([effects.length, effects[0].from, stat("o")]).toEqual([1, "ann", 0.1]);
  entity.stats.set("o", "health", { current: 1 });
  expect(entity.canReceive("o", "damage")).toBe(true);
});

test("an area falls off with distance, and spares the filtered and the sheltered", () => {
  const { entity, object, stat } = battle();
  const places = { near: [2, 0, 0], far: [-6, 0, 0], out: [9, 0, 0], hiding: [0, 0, 5] };
  for (const [id, position] of Object.entries(places)) entity.spawn("orc", { id, position });
  object.place("wall", 0, 0, 3);
  const blast = { at: [0, 0, 0], radius: 8, effect: "damage", amount: 40, filter: (id) => id !== "ann" };
  entity.effect({ ...blast, falloff: "linear", lineOfSight: true });
  expect(["ann", ...Object.keys(places)].map((id) => stat(id))).toEqual([100, 70, 90, 100, 100]);
  expect(entity.effect(blast).map(({ instanceId, amount }) => [instanceId, amount])).toEqual([
    ["near", 40],
    ["hiding", 40],
    ["far", 40],
  ]);
});

test("a wrong effect or cue throws, with the field", () => {
  const { entity } = battle();
  const damage = { to: "ann", effect: "damage", amount: 1 };
  expect(() => entity.effect({ ...damage, amount: -1 })).toThrow("effect: amount");
  expect(() => entity.effect({ ...damage, radius: 1 })).toThrow('no option "radius"');
  expect(() => entity.telegraph({ at: [0, 0, 0], shape: { kind: "cone", radius: 1 }, windupMs: 1 })).toThrow(
    "shape.angle",
  );
  expect(() => entity.vfx({ kind: "beam" })).toThrow("The position of a cue");
  expect(() => entity.vfx({ kind: "beam", to: "ann", color: "red" })).toThrow("color");
  expect(entity.hitReaction({ to: "nobody" })).toBe(false);
});

test("cues and deaths reach those near, and tell nobody else of a hidden entity", async () => {
  const onNewPlayer = (ctx, { userId }) =>
    void ctx.scene.entity.spawn("orc", { id: userId, position: [userId === "far" ? 900 : 0, 0, 0] });
  const game = defineGame({ name: "cues", content, replication: { aoiRadius: 20 }, loop: { onNewPlayer } });
  const world = createTestWorld({ game });
  const names = [
    "entity.floatText",
    "combat.hitReaction",
    "combat.vfx",
    "entity.animation",
    "entity.died",
    "combat.telegraph",
    "entity.effect",
  ];
  const heard = { near: [], far: [] };
  for (const [userId, events] of Object.entries(heard)) {
    const { ctx } = await world.join(userId);
    for (const name of names) ctx.game.events.on(name, (payload) => events.push([name, payload]));
  }
  const { entity } = world.ctx.scene;
  const position = [1, 0, 1];
  for (const id of ["ghost", "o"]) {
    entity.spawn("orc", { id, position, hidden: id === "ghost" });
    entity.floatText({ instanceId: id, text: "9" });
    entity.hitReaction({ to: id });
    entity.vfx({ kind: "beam", from: id, to: "near" });
    entity.animate(id, "roar");
    entity.effect({ to: id, effect: "damage", amount: 100 });
  }
  const warning = { at: position, shape: { kind: "circle", radius: 3 }, windupMs: 800 };
  entity.telegraph(warning);
  await world.advance(200);
  const about = { instanceId: "o", position };
  const payloads = [
    { ...about, text: "9", kind: "info" },
    { ...about, strength: 1 },
    { kind: "beam", from: position, to: [0, 0, 0], durationMs: 250 },
    { ...about, event: "roar" },
    { ...about, catalogId: "orc", effect: "damage", by: null },
    { ...warning, rotationY: 0 },
  ];
  expect(heard).toEqual({ near: payloads.map((payload, at) => [names[at], payload]), far: [] });
  await world.close();
});
