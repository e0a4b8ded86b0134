import { expect, test } from "bun:test";
import * as standard from "@dimforge/rapier3d-compat";
import { runPhysicsBackendConformance } from "@jgengine/core/testing";
import { createRapierBackend } from "./index.js";
import { BALL, CUBE, yard } from "./yard.fixture.js";

test.each([
  ["standard", () => ({})],
  ["SIMD", () => ({ rapier: import("@dimforge/rapier3d-simd-compat") })],
  ["deterministic", () => ({ rapier: import("@dimforge/rapier3d-deterministic-compat"), deterministic: true })],
])("the %s build keeps the whole contract", async (_, options) => {
  const backend = await createRapierBackend({ ...options(), onError() {} });
  const report = await runPhysicsBackendConformance(() => backend.createEmpty());
  expect(report.passed.length).toBeGreaterThan(40);
});

test("wrong options are named", async () => {
  await expect(createRapierBackend({ rapeir: standard })).rejects.toThrow('The nearest is "rapier"');
  await expect(createRapierBackend({ rapier: {} })).rejects.toThrow("-compat build of Rapier 3D");
  await expect(createRapierBackend({ deterministic: true })).rejects.toThrow("deterministic build");
});

test("disposing frees Rapier's world, as does restoring over it", async () => {
  let worlds = 0;
  const count = (world) => {
    const { free } = world;
    worlds++;
    world.free = () => {
      worlds--;
      free.call(world);
    };
    return world;
  };
  const World = new Proxy(standard.World, {
    construct: (_, [gravity]) => count(new standard.World(gravity)),
    get: (target, key) => (key === "restoreSnapshot" ? (bytes) => count(target.restoreSnapshot(bytes)) : target[key]),
  });
  const backend = await createRapierBackend({ rapier: { ...standard, World } });
  expect(worlds).toBe(0);
  backend.addBody({ shape: BALL });
  backend.restore(backend.snapshot());
  expect(worlds).toBe(1);
  backend.dispose();
  expect(worlds).toBe(0);
});

test("after a real trap in WebAssembly, that world is built again and another goes on", async () => {
  const worlds = [];
  const World = new Proxy(standard.World, {
    construct: (_, [gravity]) => worlds[worlds.push(new standard.World(gravity)) - 1],
  });
  const backend = await createRapierBackend({ rapier: { ...standard, World } });
  const yards = [yard(backend), yard(backend)];
  for (const { spawn, run } of yards) {
    spawn("crate", "c", [0, 3, 0]);
    run(0.2);
  }
  // The bits of this handle name a body that is not there, so Rapier panics.
  worlds[0].physicsPipeline.step = () => worlds[0].bodies.raw.rbSleep(5e-320);
  for (const { run, at } of yards) {
    run(2);
    expect(at("c")[1]).toBeCloseTo(0.5, 1);
  }
  expect(yards.map(({ errors }) => errors.length)).toEqual([1, 0]);
  expect(yards[0].errors[0]).toMatch(/unreachable/i);
});

test("an impulse off the centre spins a body by L/I, and its entity tilts", async () => {
  const { ctx, physics, spawn, run } = yard(await createRapierBackend());
  spawn("thing", "t", [0, 9, 0], { body: { shape: CUBE, mass: 6, gravityScale: 0 } });
  physics.applyImpulse("t", [0, 0, 2], [0, 9.5, 0]);
  run(1);
  // A cube of 6 kg and 1 m has an inertia of 1.
  expect(physics.body("t").angularVelocity[0]).toBeCloseTo(1, 3);
  expect(physics.body("t").velocity[2]).toBeCloseTo(1 / 3, 4);
  expect(ctx.scene.entity.get("t").rotationX).toBeCloseTo(1, 2);
});

test("a box and a capsule overlap a heightfield that they reach into, before and after a step", async () => {
  const backend = await createRapierBackend();
  const field = { kind: "heightfield", rows: 2, columns: 2, heights: [0, 0, 0, 0], width: 16, depth: 16 };
  const ground = backend.addBody({ kind: "static", shape: field });
  for (const dt of [0, 0.01]) {
    backend.step(dt);
    for (const shape of [
      { kind: "box", halfExtents: [1, 1, 1] },
      { kind: "capsule", radius: 0.5, halfHeight: 0.5 },
    ]) {
      const found = [1.05, 0.95, -0.5, -1.05].map((y) => backend.overlap({ shape, position: [1, y, 2] }));
      expect(found).toEqual([[], [ground], [ground], []]);
    }
  }
  backend.dispose();
});
