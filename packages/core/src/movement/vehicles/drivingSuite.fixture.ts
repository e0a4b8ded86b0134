import { expect, onTestFinished, test } from "bun:test";
import { createHeadlessRunner, DEFAULT_WALK_CODES, defineGame } from "@jgengine/core";
import { createTestWorld } from "@jgengine/core/testing";
import { createVehicleBody } from "@jgengine/core/world";
import { heightfield } from "@jgengine/core/world/features";
import { wedge } from "../character/characterSuite.fixture.js";

const FORWARD = { held: ["moveForward"] };
const buggy = createVehicleBody();
const CRATE = { shape: { kind: "box", halfExtents: [0.5, 0.5, 0.5] }, mass: 20, lockRotation: true };
const OBJECTS = { ramp: { colliders: { body: { name: "ramp", shape: wedge(12, 6) } } }, wall: { size: [30, 3, 1] } };

/** What vehicles do in a game with any backend. */
export function drivingSuite(createBackend) {
  const gameOf = (onInit, config) =>
    defineGame({
      name: "driving",
      simulation: { hz: 20 },
      input: DEFAULT_WALK_CODES,
      content: { objectById: (kind) => OBJECTS[kind] },
      physics: { backend: createBackend(), vehicles: { buggy } },
      loop: {
        onInit(ctx) {
          ctx.scene.entity.spawn("buggy", { id: "car" });
          onInit?.(ctx);
        },
        onNewPlayer(ctx, { userId }) {
          ctx.scene.entity.spawn("hero", { id: userId, position: [-5, 0, -5] });
          ctx.player.possession.own(userId, "car");
          ctx.player.possession.possess(userId, "car");
        },
      },
      ...config,
    });

  function play(onInit, config) {
    const failures = [];
    const onError = (error) => failures.push(error.stack);
    const runner = createHeadlessRunner({ definition: gameOf(onInit, config), player: { userId: "ann" }, onError });
    onTestFinished(() => {
      runner.dispose();
      expect(failures).toEqual([]);
    });
    const { ctx } = runner;
    const impacts = [];
    ctx.game.events.on("vehicle.impact", (impact) => impacts.push(impact));
    const steps = (count, input = { held: [] }) => {
      for (let step = 0; step < count; step++) runner.step(0.05, input);
      return ctx.scene.entity.get("car");
    };
    return { ctx, steps, impacts, get: ctx.scene.entity.get };
  }

  test("keys, axes and a system's controls all drive alike", () => {
    const keys = play().steps(20, { held: ["moveForward", "moveRight"] });
    expect(keys.position[0]).toBeLessThan(-1);
    expect(play().steps(20, { held: [], axes: { moveX: 1, moveZ: 1 } })).toEqual(keys);
    const axes = { moveX: 0.6, moveZ: 0.6 };
    expect(play().steps(20, { held: ["moveForward", "moveRight"], axes })).toEqual(
      play().steps(20, { held: [], axes }),
    );
    const { ctx, steps } = play();
    ctx.player.possession.possess("ann", "ann");
    expect(buggy.drive(ctx, "car", { throttle: 1, steer: 1 })).toBe(true);
    expect(steps(20)).toEqual(keys);
    expect(buggy.drive(ctx, "gone", {})).toBe(false);
    expect(() => buggy.drive(ctx, "ann", {})).toThrow('Entity "ann" is a "hero", which is not in physics.vehicles');
  });

  test("a vehicle that is left rolls on, comes to rest and then writes nothing", () => {
    const { ctx, steps } = play();
    const { position, velocity } = steps(10, FORWARD);
    ctx.player.possession.possess("ann", "ann");
    const rested = steps(90);
    expect((rested.position[2] - position[2]) / ((velocity[2] * velocity[2]) / (2 * 2))).toBeCloseTo(1, 1);
    expect(steps(5)).toBe(rested);
  });

  test("a wall raises an event, and the world's edge stops it", () => {
    const world = heightfield({ bounds: { w: 40, d: 30 }, heightAt: () => 5 });
    const { steps, impacts } = play((ctx) => ctx.scene.object.place("wall", 0, 5, 10, { instanceId: "a:b" }), {
      world,
    });
    expect(steps(35, FORWARD).position).toEqual([expect.closeTo(0, 0), expect.closeTo(5, 1), expect.closeTo(7.5, 0)]);
    expect(impacts[0]).toMatchObject({ vehicleId: "car", target: { kind: "object", id: "a:b" } });
    expect(impacts[0].speed).toBeWithin(10, 12);
    expect(steps(70, { held: ["moveBack"] }).position[2]).toBeCloseTo(-15, 1);
  });

  test("it knocks a crate ahead, and shares its speed with a vehicle that it rams", () => {
    const crate = play((ctx) => ctx.scene.entity.spawn("crate", { id: "crate", position: [0, 0.5, 6], body: CRATE }));
    const car = crate.steps(25, FORWARD);
    expect(car.velocity[2]).toBeGreaterThan(9);
    expect(crate.get("crate").position[2]).toBeGreaterThan(car.position[2] + 2.3);
    expect(crate.impacts[0].target).toEqual({ kind: "entity", id: "crate" });

    const { ctx, steps, get } = play((ctx) => ctx.scene.entity.spawn("buggy", { id: "other", position: [0, 0, 5] }));
    ctx.scene.entity.update("car", { velocity: [0, 0, 12] });
    const [own, others] = [steps(4).velocity[2], get("other").velocity[2]];
    expect(own + others).toBeWithin(10.5, 12);
    expect(others - own).toBeWithin(0, 3);
  });

  test.each([0, 0.7])("two vehicles that are spawned %p m apart ease out of each other", (z) => {
    const { steps, get } = play((ctx) => ctx.scene.entity.spawn("buggy", { id: "other", position: [0, 0, z] }));
    const [x, y, ahead] = steps(80).position;
    const other = get("other").position;
    expect(Math.hypot(x - other[0], ahead - other[2])).toBeWithin(1.7, 6);
    expect([y, other[1]]).toEqual([expect.closeTo(0, 1), expect.closeTo(0, 1)]);
  });

  test("a game rights an upturned vehicle with setPose, and freezes it", () => {
    const { ctx, steps } = play();
    ctx.scene.entity.setPose("car", { position: [0, 1.4, 0], rotationZ: Math.PI });
    expect(steps(10, FORWARD).position[2]).toBeCloseTo(0, 1);
    ctx.scene.entity.setPose("car", { position: [0, 0, 0], rotationX: 0, rotationZ: 0 });
    const { position } = steps(20, FORWARD);
    expect(position[2]).toBeGreaterThan(4);
    ctx.scene.entity.update("car", { movement: { frozen: true } });
    expect(steps(3, FORWARD)).toMatchObject({ position, velocity: [0, 0, 0] });
  });

  test("through a crate, over a ramp and hills and into a wall, a driver needs no correction at 150 ms, and others see the tilt", async () => {
    const hills = heightfield({ heightAt: (x, z) => Math.max(0, z - 14) * (0.1 + x / 300), bounds: { w: 90, d: 90 } });
    const game = gameOf(
      ({ scene }) => {
        scene.object.place("ramp", 0.377, 0, 4.611, { rotation: -0.021 });
        scene.entity.spawn("crate", { position: [0.3, 0.5, 3.6], body: CRATE });
        scene.object.place("wall", 0.1, 1, 33.3, { rotation: 0.4 });
      },
      { world: hills },
    );
    const world = createTestWorld({ game, link: { rttMs: 150, jitterMs: 30 }, clientHz: 20 });
    onTestFinished(() => world.close());
    const [ann, bob] = [await world.join("ann"), await world.join("bob", { predict: false })];
    const heard = [];
    bob.ctx.game.events.on("vehicle.impact", ({ target }) => heard.push(target.kind));
    const pitches = { ann: [], bob: [] };
    for (const client of [ann, bob])
      client.eachFrame(() => pitches[client.userId].push(client.ctx.sim.renderTransform("car")[4]));
    for (const [held, ms] of [
      [["moveForward"], 3400],
      [["moveBack", "moveLeft"], 800],
      [["moveRight", "jump"], 500],
    ]) {
      ann.setInput({ held });
      await world.advance(ms);
    }
    expect(ann.stats).toMatchObject({ corrections: 0, largestCorrection: 0 });
    expect(heard).toContain("object");
    const [own, seen] = [pitches.ann, pitches.bob].map((list) => list.findIndex((pitch) => pitch < -0.15));
    expect(own).toBeWithin(1, seen - 2);
  });
}
