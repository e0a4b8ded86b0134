import { expect, onTestFinished, test } from "bun:test";
import { createHeadlessRunner, DEFAULT_WALK_CODES, defineGame } from "@jgengine/core";
import { resolveWalkerStep } from "@jgengine/core/movement/solidObstacles";
import { createTestWorld } from "@jgengine/core/testing";
import { defineStructure, Glide, Grapple } from "@jgengine/core/world";
import { heightfield } from "@jgengine/core/world/features";
import { wedge } from "./characterSuite.fixture.js";

const FORWARD = { held: ["moveForward"] };
const near = (values, digits = 2) => values.map((value) => expect.closeTo(value, digits));
const box = (x, y, z) => ({ shape: { kind: "box", halfExtents: [x / 2, y / 2, z / 2] }, offset: [0, y / 2, 0] });
const OBJECTS = {
  ramp: { colliders: { body: { name: "ramp", shape: wedge(30, 4) } } },
  stair: { size: [40, 0.2, 3] },
  beam: { size: [9, 1, 2] },
};

/** What avatars do in a game with any backend. It uses the built packages, as the backends of other packages do. */
export function avatarSuite(createBackend) {
  const gameOf = ({ physics, loop, ...config }) =>
    defineGame({
      name: "avatars",
      simulation: { hz: 20 },
      input: { ...DEFAULT_WALK_CODES, crouch: ["KeyC"] },
      content: { objectById: (kind) => OBJECTS[kind] },
      physics: { backend: createBackend(), ...physics },
      loop: { onNewPlayer: (ctx, { userId }) => void ctx.scene.entity.spawn("hero", { id: userId }), ...loop },
      ...config,
    });

  function play(config = {}) {
    const failures = [];
    const onError = (error) => failures.push(error.stack);
    const runner = createHeadlessRunner({ definition: gameOf(config), player: { userId: "ann" }, onError });
    onTestFinished(() => {
      runner.dispose();
      expect(failures).toEqual([]);
    });
    const { ctx } = runner;
    const at = (id = "ann") => ctx.scene.entity.get(id).position;
    const steps = (count, input = { held: [] }) => {
      for (let step = 0; step < count; step++) runner.step(0.05, input);
      return at();
    };
    const body = (id, position, properties) =>
      ctx.physics.addBody(ctx.scene.entity.spawn("thing", { id, position }), properties);
    return { ctx, ...ctx.scene, at, steps, body };
  }

  test("an avatar walks, sprints, takes intents and keeps to the world's edge", () => {
    const world = heightfield({ bounds: { w: 60, d: 60 }, heightAt: () => 3 });
    const { ctx, entity, steps } = play({ world });
    expect(steps(20, FORWARD)).toEqual(near([0, 3, 5]));
    entity.update("ann", { movement: { walkSpeed: 10 } });
    expect(steps(20, { held: ["moveForward", "sprint"] })).toEqual(near([0, 3, 21]));
    ctx.player.motion.impulse(12);
    expect(steps(10)).toEqual(near([0, 6, 21]));
    expect(steps(30, FORWARD)).toEqual(near([0, 3, 30]));
    ctx.player.motion.pushHorizontal(6, 0);
    expect(steps(20)[0]).toBeCloseTo(1.15, 1);
  });

  test("an avatar and a creature both walk up a ramp's own shape", () => {
    const { ctx, entity, object, steps } = play();
    object.place("ramp", 0, 0, 0);
    const top = [
      expect.closeTo(0, 2),
      expect.closeTo(3 * Math.tan(Math.PI / 6) + 0.35 / Math.cos(Math.PI / 6) - 0.35, 2),
      expect.closeTo(4, 1),
    ];
    expect(steps(16, FORWARD)).toEqual(top);
    entity.spawn("wolf", { id: "wolf" });
    ctx.physics.addBody("wolf", { ...box(0.5, 1, 0.5), kind: "kinematic" });
    for (let step = 0; step < 8; step++) entity.moveTowardCommit("wolf", [0, 0, 9], { speed: 5, dt: 0.1 });
    expect(entity.get("wolf").position).toEqual(top);
    expect(resolveWalkerStep(ctx, [5, 0, 7], 0, -3, { radius: 0.5 }).stepZ).toBeCloseTo(-1.5);
  });

  test("crouching is slower, fits under a beam, and lasts until there is room", () => {
    const { ctx, object, steps } = play();
    object.place("beam", 0, 1.3, 2);
    expect(steps(16, { held: ["moveForward", "crouch"] })).toEqual(near([0, 0, 2]));
    const overhead = () =>
      ctx.physics.raycast({ origin: [5, 1.2, steps(0)[2]], direction: [-1, 0, 0], maxDistance: 9 })?.id;
    steps(3);
    const shot = (y) =>
      ctx.scene.entity.raycast({ origin: [5, y, steps(0)[2]], direction: [-1, 0, 0], maxDistance: 9 })?.id;
    expect([overhead(), shot(1.2), shot(1)]).toEqual([undefined, undefined, "ann"]);
    steps(20, FORWARD);
    expect([overhead(), shot(1.7)]).toEqual(["ann", "ann"]);
  });

  test("an avatar that the game has laid prone crawls under a beam", () => {
    const { entity, object, steps } = play();
    object.place("beam", 0, 1.3, 2);
    entity.update("ann", { movement: { pose: "prone" } });
    expect(steps(32, FORWARD)).toEqual(near([0, 0, 2]));
  });

  test("a function of the entity retunes a possessed body in play", () => {
    const { ctx, entity, object, at, steps } = play({ physics: { controller: ({ meta }) => meta ?? {} } });
    object.place("rock", 0, 0, 2);
    entity.spawn("goat", { id: "goat" });
    ctx.player.possession.own("ann", "goat");
    ctx.player.possession.possess("ann", "goat");
    steps(10, FORWARD);
    expect(at("goat")).toEqual(near([0, 0, 1.15]));
    entity.update("goat", { meta: { stepHeight: 1.1 } });
    steps(3, FORWARD);
    expect(at("goat")).toEqual(near([0, 1, 1.9]));
    expect(() => play({ physics: { controller: { slope: 1 } } })).toThrow('physics.controller has no option "slope"');
  });

  test("an avatar pushes a light crate, is stopped by a heavy one, and trips a sensor", () => {
    const [light, heavy] = [10, 500].map((mass) => {
      const game = play();
      game.body("crate", [0, 0, 4], { ...box(1.5, 1, 1.5), mass });
      game.body("gate", [0, 0, 1.5], { ...box(3, 3, 0.5), kind: "static", sensor: true });
      const heard = [];
      game.ctx.physics.onContact(({ phase, a, b }) => b.id === "gate" && a.id === "ann" && heard.push(phase));
      game.steps(40, FORWARD);
      expect(heard).toEqual(["start", "end"]);
      return game;
    });
    expect(light.at("crate")[2]).toBeGreaterThan(8);
    expect([heavy.at("crate")[2], heavy.at()[2]]).toEqual(near([4, 2.9], 1));
  });

  test("an avatar's feet are on a lift after every tick of ten seconds at 2 m/s", () => {
    const onTick = (ctx) =>
      ctx.scene.entity.setPose("lift", { position: [0.5, 2, 0].map((speed) => speed * ctx.time.now()) });
    const { body, at, steps } = play({ loop: { onTick } });
    body("lift", [0, 0, 0], { ...box(3, 0.2, 3), kind: "kinematic" });
    for (let step = 0; step < 200; step++) expect(steps(1)).toEqual(near([at("lift")[0], at("lift")[1] + 0.2, 0]));
    expect(at()[1]).toBeCloseTo(20.2);
  });

  test("what a pillar held falls when it goes, unless the command is refused", () => {
    const tower = defineStructure("tower");
    const { ctx, entity, object, at, steps } = play();
    for (const n of [0, 1, 2]) {
      object.place("block", 9, n, 0, { instanceId: `b${n}` });
      tower.add(ctx, `b${n}`, n ? { links: [`b${n - 1}`] } : { anchored: true });
    }
    ctx.game.commands.define("feint", { apply: () => tower.remove(ctx, "b0") && { reason: "no" } });
    ctx.game.commands.run("feint", {});
    expect([tower.ids(ctx).length, object.list().length, entity.ids()]).toEqual([3, 3, ["ann"]]);
    const fallen = tower.remove(ctx, "b0");
    steps(40);
    expect(fallen.map(({ instanceId, entityId }) => [instanceId, at(entityId)[1]])).toEqual([
      ["b1", expect.closeTo(0, 1)],
      ["b2", expect.closeTo(1, 1)],
    ]);
    expect([tower.ids(ctx), object.list()]).toEqual([[], []]);
  });

  async function host(config) {
    const world = createTestWorld({ game: gameOf(config), link: { rttMs: 150, jitterMs: 30 } });
    onTestFinished(() => world.close());
    return { world, ann: await world.join("ann") };
  }

  test("on stairs, ramps and hills, a predicted avatar needs no correction at 150 ms", async () => {
    const { world, ann } = await host({
      world: heightfield({ bounds: { w: 40, d: 40 }, heightAt: (x, z) => Math.max(0, -z - 1) * (0.3 + x / 90) }),
      loop: {
        onInit({ scene }) {
          for (let n = 0; n < 6; n++)
            scene.object.place("stair", 0.123, n * 0.2, 2.5371 + n * 0.31, { rotation: 0.013 });
          scene.object.place("ramp", 0.377, 1.2, 3.611, { rotation: -0.021 });
        },
      },
    });
    // Another player has the host load other ground first, so that its handles differ from the mirror's.
    if (process.env.CHARACTER_SWEEP) (await world.join("bob")).setInput({ held: ["moveLeft"] });
    const heights = [];
    for (let leg = 0; leg < (process.env.CHARACTER_SWEEP ? 60 : 5); leg++) {
      const [x, , z] = world.ctx.scene.entity.get("ann").position;
      const held = ["moveForward", ...[[], [], ["sprint"], ["jump"], ["crouch"]][leg % 5]];
      ann.setInput({ held, look: { yaw: Math.atan2(((leg * 7) % 11) - 5 - x, (leg % 2 ? -6 : 8) - z), pitch: 0 } });
      await world.advance(leg ? 2000 : 1900);
      heights.push(world.ctx.scene.entity.get("ann").position[1]);
    }
    expect(heights[0]).toBeGreaterThan(2);
    expect(ann.stats).toMatchObject({ corrections: 0, largestCorrection: 0 });
  });

  test("gliding and grappling are predicted too", async () => {
    const [glide, grapple] = [new Glide(), new Grapple()];
    const step = (body, input, dt, tools) => {
      if (!input.held.includes("sprint")) return { ...glide.step(body, input, dt, tools), memory: null };
      const next = grapple.step(body, input, dt, tools, {
        rope: body.memory ?? grapple.attach(body, [3, 20, 4]),
        reel: true,
      });
      return { ...next.body, memory: next.rope };
    };
    const { world, ann } = await host({ movement: { step } });
    ann.setInput({ held: ["sprint"] });
    await world.advance(1700);
    ann.setInput({ held: [] });
    await world.advance(2500);
    expect(world.ctx.scene.entity.get("ann").velocity).toEqual(near([0, -2, 10], 1));
    expect(ann.stats.corrections).toBe(0);
  });
}
