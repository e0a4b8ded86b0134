import { describe, expect, test } from "bun:test";
import { createHeadlessRunner, DEFAULT_WALK_CODES } from "@jgengine/core";
import { defineScene } from "@jgengine/core/scene";
import { BACKENDS, DOWN, yard } from "./yard.fixture.js";

const box = (min, max) => ({ min, max });
const bounds = box([-2, 0, -0.5], [2, 4, 0.5]);
const jambs = [box([-2, 0, -0.5], [-1, 4, 0.5]), box([1, 0, -0.5], [2, 4, 0.5])];
const steps = [1, 2, 3, 4].map((step) => box([-2, 0, step * 0.6], [2, step * 0.25, step < 4 ? step * 0.6 + 0.6 : 30]));
const assets = [
  { id: "wall", url: "wall.glb", bounds },
  { id: "gate", url: "gate.glb", bounds, boxes: [...jambs, box([-1, 3, -0.5], [1, 4, 0.5])] },
  { id: "stairs", url: "stairs.glb", boxes: steps },
];
const sceneOf = (catalogId, more) =>
  defineScene({ version: 1, assets, objects: [{ id: "a", catalogId, position: [0, 0, 4], ...more }] });

describe.each([["no backend", undefined], ...BACKENDS])("authored objects with %s", (_, backend) => {
  function walk(scene, prepare = () => {}) {
    const physics = backend && { backend };
    const runner = createHeadlessRunner({ definition: { name: "a", input: DEFAULT_WALK_CODES, scene, physics } });
    const { ctx, userId } = runner;
    ctx.scene.entity.spawn("hero", { id: userId, role: "player" });
    runner.step(1 / 30);
    prepare(ctx.scene.object);
    for (let tick = 0; tick < 60; tick++) runner.step(1 / 30, { held: ["moveForward"] });
    const [, y, z] = ctx.scene.entity.get(userId).position;
    runner.dispose();
    return { y, z };
  }

  test("stop a walker where they are drawn, at their scale and turn, until they are moved or removed", () => {
    expect(walk(sceneOf("wall", { scale: 2 })).z).toBeCloseTo(2.65, 1);
    expect(walk(sceneOf("gate", { rotationY: Math.PI / 2 })).z).toBeCloseTo(1.65, 1);
    expect(walk(sceneOf("gate"), (objects) => objects.move("a", 1.5, 0, 4)).z).toBeCloseTo(3.15, 1);
    expect(walk(sceneOf("wall"), (objects) => objects.remove("a")).z).toBeGreaterThan(6);
  });

  test("of several boxes let a walker through a gap that is large enough, and up their steps", () => {
    expect(walk(sceneOf("gate")).z).toBeGreaterThan(6);
    expect(walk(sceneOf("gate", { scale: 0.5 })).z).toBeLessThan(4);
    expect(walk(sceneOf("stairs")).y).toBeCloseTo(1, 1);
  });
});

test.each(BACKENDS)("on %s, rays and bodies meet each box of an object, and go between them", (_, backend) => {
  const { ctx, physics, spawn, run, at } = yard(backend, {
    content: { entityById: () => ({ body: { shape: { kind: "sphere", radius: 0.3 } } }) },
    scene: sceneOf("gate"),
  });
  ctx.scene.object.place("gate", 20, 0, 4, { instanceId: "placed" });
  const idsAt = (x, y) => {
    const ray = { origin: [x, y, 0], direction: [0, 0, 1], maxDistance: 10 };
    return [physics.raycast(ray)?.id, ctx.scene.object.raycast(ray)?.instanceId];
  };
  expect([idsAt(1.5, 1), idsAt(20, 3.5)].flat()).toEqual(["a", "a", "placed", "placed"]);
  expect([idsAt(0, 1), idsAt(20, 1)].flat().filter(Boolean)).toEqual([]);
  expect(physics.raycast({ origin: [0, 9, 4], ...DOWN, exclude: ["a"] }).kind).toBe("ground");
  spawn("ball", "ball", [0, 5, 4]);
  run(2);
  expect(at("ball")[1]).toBeCloseTo(4.3, 1);
});
