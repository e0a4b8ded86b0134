import { describe, expect, test } from "bun:test";
import { defineGame } from "@jgengine/core";
import { createHeadlessRunner } from "@jgengine/core/runtime/headlessRunner";
import { BACKENDS, BALL, CUBE, DOWN, watched, yard } from "./yard.fixture.js";

test("a game without a backend is told how to get one", () => {
  const content = { entityById: (kind) => (kind === "crate" ? { body: { shape: CUBE } } : null) };
  const { ctx } = createHeadlessRunner({ definition: defineGame({ name: "plain", content }) });
  expect(() => ctx.physics).toThrow("physics: { backend");
  expect(() => ctx.scene.entity.spawn("crate")).toThrow("physics: { backend");
  expect(Object.keys({ ...ctx })).not.toContain("physics");
  expect(() => defineGame({ name: "early", physics: { backend: Promise.resolve() } })).toThrow("await createRapier");
});

describe.each(BACKENDS)("bodies on %s", (_, backend) => {
  test("a crate falls as ½gt², comes to rest on the ground, and then writes nothing", () => {
    const { ctx, physics, spawn, run, at } = yard(backend);
    spawn("crate", "c", [0, 10, 0]);
    run(1);
    expect(Math.abs(at("c")[1] - 5)).toBeLessThan(0.1);
    expect(ctx.scene.entity.get("c").velocity[1]).toBeCloseTo(-10, 2);
    run(4);
    expect(at("c")[1]).toBeCloseTo(0.5, 1);
    expect(physics.body("c")).toMatchObject({ sleeping: true, velocity: [0, 0, 0] });
    const resting = ctx.scene.entity.get("c");
    run(1);
    expect(ctx.scene.entity.get("c")).toBe(resting);
  });

  test("an offset stands a body on its entity's position", () => {
    const { spawn, run, at } = yard(backend);
    spawn("thing", "t", [0, 2, 0], { body: { shape: CUBE, offset: [0, 0.5, 0] } });
    run(2);
    expect(at("t")[1]).toBeCloseTo(0, 1);
  });

  test("an impulse adds J/m at once, and a force acts for one step", () => {
    const { physics, spawn, run } = yard(backend);
    spawn("crate", "c", [0, 50, 0]);
    physics.applyImpulse("c", [6, 0, 0]);
    expect(physics.body("c").velocity).toEqual([3, 0, 0]);
    physics.applyForce("c", [0, 0, 20]);
    physics.applyForce("c", [0, 0, 40]);
    run(0.5);
    expect(physics.body("c").velocity[0]).toBeCloseTo(3, 4);
    expect(physics.body("c").velocity[2]).toBeCloseTo(60 / 2 / 30, 4);
  });

  test("an undone command leaves no body, joint or push, though its queries saw them", () => {
    const hashes = [true, false].map((tries) => {
      const { ctx, physics, spawn, run, undone } = yard(backend);
      for (const y of [0, 1, 2]) spawn("crate", `c${y}`, [y / 5, 1 + y * 1.2, 0]);
      run(0.5);
      let hits = [];
      const errors = undone(() => {
        if (!tries) return;
        spawn("ball", "b", [40, 9, 0]);
        physics.addJoint({ kind: "rope", a: "b", b: "c0", length: 1 });
        physics.applyImpulse("c1", [50, 0, 0], [0, 9, 0]);
        ctx.scene.entity.despawn("c2");
        ctx.scene.entity.setPose("c0", { position: [80, 5, 0] });
        hits = [40, 80, -0.4].map((x) => physics.raycast({ origin: [x, 20, 0], ...DOWN }).id);
      });
      expect(errors).toEqual(["undone"]);
      expect(hits).toEqual(tries ? ["b", "c0", "ground"] : []);
      if (tries) expect(physics.raycast({ origin: [40, 20, 0], ...DOWN }).kind).toBe("ground");
      run(1);
      return ctx.sim.hash();
    });
    expect(hashes[0]).toBe(hashes[1]);
  });

  test("setPose teleports and wakes a dynamic body, and drives a kinematic one that carries it", () => {
    const { ctx, physics, spawn, run, at } = yard(backend);
    spawn("crate", "c", [9, 0.5, 0]);
    spawn("lift", "l", [0, 1, 0]);
    run(3);
    ctx.scene.entity.setPose("c", { position: [0, 2, 0] });
    expect(physics.body("c").sleeping).toBe(false);
    run(3);
    for (let step = 1; step <= 60; step++) {
      ctx.scene.entity.setPose("l", { position: [0, 1 + step / 30, 0] });
      run(1 / 30);
    }
    expect(at("c")[1]).toBeCloseTo(3.75, 1);
  });

  test("a restart keeps velocity, spin, sleep, joints and contacts", () => {
    const first = yard(backend);
    first.spawn("crate", "asleep", [5, 0.5, 0]);
    first.spawn("crate", "hung", [-5, 4, 0]);
    first.physics.addJoint({ kind: "rope", a: "hung", anchorB: [-5, 6, 0], length: 2 });
    first.run(4);
    first.spawn("thing", "flying", [0, 50, 0], { body: { shape: BALL, gravityScale: 0 } });
    first.physics.setMotion("flying", { velocity: [3, 0, 0], angularVelocity: [0, 2, 0] });
    first.run(0.5);
    const second = yard(backend, {}, JSON.parse(JSON.stringify(first.runner.snapshot())));
    expect(second.ctx.sim.hash()).toBe(first.ctx.sim.hash());
    second.run(1 / 30);
    expect(second.physics.body("asleep").sleeping).toBe(true);
    second.run(29 / 30);
    expect(second.at("asleep")).toEqual(first.at("asleep"));
    expect(second.at("flying")[0]).toBeCloseTo(4.5, 3);
    expect(second.at("hung")[1]).toBeCloseTo(4, 1);
    if (backend.capabilities.rotation) expect(second.ctx.scene.entity.get("flying").rotationY).toBeCloseTo(3, 2);
    expect(second.told()).toEqual([]);
    second.physics.applyImpulse("asleep", [0, 20, 0]);
    second.run(0.5);
    expect(second.told()).toEqual(["end asleep ground"]);
  });

  test.each([[["c0"]], [["c1", "h"]], [["c0", "c1", "c2"]]])(
    "a stack holds when %j are put to sleep, and after a restart",
    (ids) => {
      const first = yard(backend);
      for (const y of [0, 1, 2]) first.spawn("crate", `c${y}`, [0, 0.5 + y, 0]);
      first.spawn("crate", "h", [5, 4, 0]);
      first.physics.addJoint({ kind: "rope", a: "h", anchorB: [5, 6, 0], length: 2 });
      first.run(0.2);
      for (const id of ids) first.physics.setMotion(id, { sleeping: true });
      for (const { run, at } of [yard(backend, {}, first.runner.snapshot()), first]) {
        for (let step = 0; step < 15; step++) {
          run(1 / 30);
          expect(Math.min(at("c0")[1], at("c2")[1] - 2, at("h")[1] - 3.5)).toBeGreaterThan(0.47);
        }
      }
    },
  );

  test("runs agree from a common restore", () => {
    const { ctx, spawn, run } = yard(backend);
    for (let i = 0; i < 8; i++) spawn("crate", `c${7 - i}`, [i / 7, 1 + i * 1.1, i / 9]);
    run(1);
    const saved = ctx.sim.snapshot();
    const hashes = [1, 2].map(() => {
      ctx.sim.restore(saved);
      run(1);
      return ctx.sim.hash();
    });
    expect(hashes[0]).toBe(hashes[1]);
  });

  test("despawning takes a body and its joints, and what it held falls", () => {
    const { ctx, physics, spawn, run, at } = yard(backend);
    spawn("lift", "hook", [0, 8, 0]);
    spawn("crate", "hung", [0, 6, 0]);
    spawn("crate", "top", [0, 8.75, 0]);
    const joint = physics.addJoint({ kind: "rope", a: "hook", b: "hung", length: 2 });
    run(3);
    expect(physics.jointsOf("hung")).toEqual([joint]);
    expect(at("hung")[1]).toBeCloseTo(6, 1);
    ctx.scene.entity.despawn("hook");
    expect(physics.joint(joint)).toBeNull();
    run(3);
    expect([at("hung")[1] < 1, at("top")[1] < 2]).toEqual([true, true]);
    expect([physics.removeBody("top"), physics.removeBody("top"), physics.body("top")]).toEqual([true, false, null]);
  });

  test("contacts name entities, objects and one ground, and a sensor tells of entering and leaving", () => {
    const { ctx, physics, spawn, run, told, contacts } = yard(backend);
    ctx.scene.object.place("block", 0, 0, 30, { instanceId: "block" });
    spawn("crate", "c", [0, 4.3, 30]);
    run(1);
    expect(contacts[0].b).toEqual({ kind: "object", id: "block" });
    expect(contacts[0].impact.normal[1]).toBeCloseTo(-1, 2);
    // It falls 1.8 m, so 2 kg arrive at 6 m/s.
    expect(Math.abs(contacts[0].impact.impulse - 12)).toBeLessThan(1.5);
    expect(told()).toEqual(["start c block"]);
    ctx.scene.entity.despawn("c");
    spawn("zone", "z", [16, 0, 8]);
    spawn("puck", "p", [10, 0.5, 8], { body: { shape: CUBE, friction: 0, contacts: true } });
    physics.setMotion("p", { velocity: [12, 0, 0] });
    run(1.5);
    expect(told().sort()).toEqual(["end c block", "end p z", "start p ground", "start p z"]);
  });

  test("a handler that pushes, despawns or throws leaves the world stepping", () => {
    const { ctx, physics, spawn, run, at, errors } = yard(backend);
    for (const [x, id] of ["bounced", "gone", "thrower"].entries()) spawn("crate", id, [3 * x, 1, 0]);
    physics.onContact(({ phase, a }) => {
      if (phase === "end") return;
      physics.applyImpulse(a.id, [0, 40, 0]);
      if (a.id === "gone") ctx.scene.entity.despawn(a.id);
      if (a.id === "thrower") throw new Error("ouch");
    });
    run(1);
    expect([at("bounced")[1] > 5, ctx.scene.entity.get("gone"), at("thrower")[1] < 1]).toEqual([true, null, true]);
    expect(errors).toEqual(["ouch"]);
  });

  test("bad shapes and numbers throw by name at the write, and change nothing", () => {
    const { ctx, physics, spawn, run, errors } = yard(backend);
    spawn("crate", "c", [0, 1, 0]);
    spawn("lift", "l", [9, 1, 0]);
    const before = ctx.sim.hash();
    for (const [write, message] of [
      [() => spawn("broken", "b", [0, 0, 0]), 'kind "broken": body.shape.radius'],
      [() => spawn("ball", "b", [0, 0, 0], { body: { shape: BALL, mas: 1 } }), 'The nearest is "mass"'],
      [() => ctx.scene.entity.update("c", { body: { shape: BALL, mass: 1e39 } }), 'entity "c": body.mass'],
      [() => physics.addBody("c", { shape: { kind: "box", halfExtents: [1, NaN, 1] } }), "halfExtents[1]"],
      [() => ctx.scene.entity.update("c", { velocity: [0, 1e39, 0] }), 'The velocity of entity "c"'],
      [() => physics.applyImpulse("c", [1e39, 0, 0]), "impulse[0]"],
      [() => physics.setMotion("c", { position: [1, 1, 1], rotation: [0, 0, 0, 0] }), "zero quaternion"],
      [() => physics.setMotion("l", { velocity: [1, 0, 0] }), "Move it with setPose"],
      [() => physics.addJoint({ kind: "ball", a: "c", b: "nobody" }), 'joint.b is "nobody"'],
      [() => physics.raycast({ origin: [0, NaN, 0], ...DOWN }), "raycast.origin[1]"],
    ]) {
      expect(write).toThrow(message);
    }
    expect(ctx.sim.hash()).toBe(before);
    ctx.scene.entity.setPose("c", { position: [0, 1e6, 0], dt: 1e-9 });
    run(1);
    expect(errors).toEqual([]);
  });

  test("a backend that traps is built again, and one that always does stops the world unharmed", () => {
    const watch = watched(backend);
    const { ctx, spawn, run, errors } = yard(watch.make);
    spawn("crate", "c", [0, 50, 0]);
    run(0.5);
    const trap = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
    watch.beforeStep = trap;
    run(1 / 30);
    watch.beforeStep = () => {};
    run(0.5);
    expect(errors).toEqual(["unreachable"]);
    expect(ctx.scene.entity.get("c").velocity[1]).toBeCloseTo(-10, 2);
    const before = ctx.scene.entity.get("c");
    watch.beforeStep = trap;
    expect(() => run(1)).toThrow("Physics failed in 3 steps in a row: unreachable");
    expect(ctx.scene.entity.get("c")).toEqual(before);
    expect(watch.open).toBe(0);
  });
});
