import { describe, expect, test } from "bun:test";
import { cos, flat, heightfield, sin } from "@jgengine/core";
import { syncWorldColliders } from "@jgengine/core/physics/physicsBackend";
import { BACKENDS, BALL, CUBE, DOWN, yard } from "./yard.fixture.js";

const heightAt = (x, z) => 30 + 3 * sin(x / 6) + 2 * cos(z / 5);

describe.each(BACKENDS)("scenery on %s", (_, backend) => {
  test("ground without an edge is within 2 cm, wherever it is asked for", () => {
    const { physics } = yard(backend, { world: { kind: "hills", groundHeightAt: heightAt } });
    for (const [x, z] of [
      [0, 0],
      [16, -16],
      [3.3, 7.7],
      [-901.2, 450.1],
      [2000.25, -15.9],
    ]) {
      const hit = physics.raycast({ origin: [x, 60, z], ...DOWN });
      expect(Math.abs(hit.point[1] - heightAt(x, z))).toBeLessThan(0.02);
    }
  });

  test("a long ray finds a far object, and leaves out what it is told to", () => {
    const { ctx, physics, spawn } = yard(backend);
    ctx.scene.object.place("block", 300, 0, 1, { instanceId: "far" });
    spawn("ball", "near", [5, 1, 1]);
    const ray = { origin: [0, 1, 1], direction: [1, 0, 0], maxDistance: Infinity };
    expect(physics.raycast(ray)).toMatchObject({ kind: "entity", id: "near" });
    expect(physics.raycast({ ...ray, exclude: ["near"] }).distance).toBeCloseTo(299, 3);
    expect(physics.raycast({ ...ray, exclude: ["near", "far"] })).toBeNull();
    const { origin, ...path } = ray;
    expect(physics.shapecast({ ...path, shape: BALL, position: origin }).distance).toBeCloseTo(4, 2);
    const all = physics.overlap({ shape: { kind: "sphere", radius: 400 }, position: origin });
    expect(all.map(({ id }) => id)).toEqual(["near", "ground", "far"]);
    const { queries } = physics;
    expect(queries.idOf(queries.raycast({ ...ray, exclude: [queries.handleOf("entity:near")] }).body)).toBe(
      "object:far",
    );
  });

  test("a crate that sleeps on an object falls when the object is moved", () => {
    const { ctx, physics, spawn, run, at } = yard(backend);
    ctx.scene.object.place("block", 0, 0, 0, { instanceId: "block" });
    spawn("crate", "c", [0, 3, 0]);
    run(4);
    ctx.scene.object.setState("block", { painted: true });
    run(0.1);
    expect([physics.body("c").sleeping, Math.round(at("c")[1] * 10)]).toEqual([true, 25]);
    expect(physics.raycast({ origin: [0, 9, 0], ...DOWN }).id).toBe("c");
    ctx.scene.object.move("block", 9, 0, 0);
    expect(physics.raycast({ origin: [9, 9, 0], ...DOWN }).id).toBe("block");
    run(2);
    expect(at("c")[1]).toBeCloseTo(0.5, 1);
  });

  test("a ball crosses tiles without a bump, and stops at the world's edge", () => {
    const { physics, spawn, run, at } = yard(backend, { world: flat({ bounds: { w: 100, d: 100 } }) });
    spawn("ball", "b", [-20, 0.5, -19]);
    physics.setMotion("b", { velocity: [20, 0, 2], angularVelocity: [4, 0, -40] });
    physics.addBody("b", { shape: BALL, friction: 0 });
    for (let step = 0; step < 60; step++) {
      run(1 / 30);
      expect(at("b")[1]).toBeLessThan(0.501);
      expect(at("b")[1]).toBeGreaterThan(0.48);
    }
    expect(at("b")[0]).toBeGreaterThan(1);
    spawn("ball", "out", [45, 0.5, 0]);
    physics.setMotion("out", { velocity: [20, 0, 0] });
    run(1);
    expect(at("out")[0]).toBeLessThan(49.6);
  });

  test("a body that is buried, or very fast, ends up on the ground", () => {
    const { physics, spawn, run, at } = yard(backend, {
      world: heightfield({ bounds: { w: 64, d: 64 }, heightAt: () => 7 }),
    });
    spawn("crate", "buried", [0, 0, 0]);
    spawn("crate", "fast", [5, 20, 0]);
    physics.setMotion("fast", { velocity: [0, -390, 0] });
    run(3);
    for (const id of ["buried", "fast"]) expect(at(id)[1]).toBeCloseTo(7.5, 1);
  });

  test("static bodies in the game's backend are in each world, and others are refused", () => {
    const furnished = backend.createEmpty();
    furnished.addBody({ kind: "static", shape: CUBE, position: [0, 2, 0] });
    const { physics, spawn, run, at } = yard(furnished);
    spawn("ball", "b", [0, 4, 0]);
    run(1);
    expect(at("b")[1]).toBeCloseTo(3, 1);
    expect(physics.raycast({ origin: [0, 9, 0], ...DOWN, exclude: ["b"] }).point[1]).toBeCloseTo(2.5, 3);
    furnished.addBody({ shape: BALL });
    expect(() => yard(furnished)).toThrow("only static bodies");
  });

  test("syncWorldColliders keeps a backend of one's own in step, by change", () => {
    const { ctx } = yard(backend);
    const own = backend.createEmpty();
    ctx.scene.object.place("block", 500, 0, 0, { instanceId: "kept" });
    const colliders = syncWorldColliders(own, ctx);
    const below = (x) => own.raycast({ origin: [x, 9, 0], ...DOWN })?.body;
    const kept = below(500);
    ctx.scene.object.place("block", 5, 0, 0, { instanceId: "new" });
    colliders.sync();
    expect([colliders.targetOf(below(5)).id, below(500)]).toEqual(["new", kept]);
    ctx.scene.object.remove("new");
    const ball = own.addBody({ shape: BALL, position: [-900, 2, 0] });
    for (let step = 0; step < 90; step++) {
      colliders.sync();
      own.step(1 / 60);
    }
    expect(colliders.targetOf(below(5)).kind).toBe("ground");
    expect(own.body(ball).position[1]).toBeCloseTo(0.5, 1);
    colliders.dispose();
    expect([below(5), below(500)]).toEqual([undefined, undefined]);
  });
});
