import { describe, expect, test } from "bun:test";
import { flat } from "@jgengine/core/world/features";
import { BACKENDS, CUBE, yard } from "./yard.fixture.js";

/** Another world, from one's save. */
function restored(from, backend, config = {}) {
  const world = yard(backend, config);
  world.ctx.sim.restore(JSON.parse(JSON.stringify(from.ctx.sim.snapshot())));
  return world;
}

describe.each(BACKENDS)("a save on %s", (_, backend) => {
  function tower() {
    const world = yard(backend);
    world.ctx.scene.object.place("block", 0, 0, 0, { instanceId: "block" });
    for (let i = 0; i < 3; i++) world.spawn("crate", `c${i}`, [0, 2.5 + i, 0]);
    world.spawn("crate", "apart", [5, 0.5, 0]);
    world.run(4);
    expect(world.physics.body("c2").sleeping).toBe(true);
    return world;
  }

  test.each([
    ["despawned", ({ scene }) => scene.entity.despawn("c0"), 3.5],
    ["teleported", ({ scene }) => scene.entity.setPose("c0", { position: [9, 0.5, 0] }), 3.5],
    ["left without a body", ({ physics }) => physics.removeBody("c0"), 3.5],
    ["removed as an object", ({ scene }) => scene.object.remove("block"), 2.5],
  ])("lets sleepers fall whose support was just %s", (_, change, height) => {
    const before = tower();
    change(before.ctx);
    const { at, physics, run } = restored(before, backend);
    run(1 / 30);
    expect(physics.body("apart").sleeping).toBe(true);
    run(1.5);
    expect(at("c2")[1]).toBeCloseTo(height, 1);
  });

  test("lets a sleeper fall onto ground that the game has lowered since", () => {
    const { at, run } = restored(tower(), backend, { world: { ...flat(), groundHeightAt: () => -1 } });
    run(1.5);
    expect(at("apart")[1]).toBeCloseTo(-0.5, 1);
  });

  test("keeps a sleeper's touch with a lift, and the lift's move that was yet to be taken", () => {
    const before = yard(backend);
    before.spawn("lift", "lift", [0, 1, 0]);
    before.spawn("crate", "crate", [0, 1.75, 0]);
    before.run(4);
    const still = restored(before, backend);
    still.run(0.2);
    expect(still.told()).toEqual([]);
    before.ctx.scene.entity.setPose("lift", { position: [0, 1.3, 0] });
    const moving = restored(before, backend);
    moving.run(1 / 30);
    expect(moving.physics.body("crate").velocity[1]).toBeGreaterThan(5);
  });
});

const SEEDS = process.env.PHYSICS_SWEEP ? Array.from({ length: 60 }, (_, i) => i + 1) : [8, 11];

test.each(SEEDS)("on the built-in backend, a world that is restored at each step keeps its hash (seed %d)", (seed) => {
  const [[, backend]] = BACKENDS;
  let state = seed * 7919;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const onTick = ({ sim, scene }) => {
    const tick = sim.tick();
    if (tick % 40 < 25)
      scene.entity.setPose("lift", { position: [tick / 50, 0.3 + tick / 150, 4], rotationY: tick / 40 });
  };
  const live = yard(backend, { loop: { onTick } });
  live.spawn("lift", "lift", [0, 0.3, 4]);
  live.spawn("crate", "rider", [0, 1.2, 4]);
  live.spawn("zone", "zone", [1, 1, 0]);
  for (const i of [0, 1]) live.ctx.scene.object.place("block", i * 2.5 - 2, 0, 0, { instanceId: `o${i}` });
  for (let i = 0; i < 8; i++) {
    const more = i % 3 ? { rotationY: random() } : { body: { shape: CUBE, offset: [0.1, 0.45, 0], contacts: true } };
    live.spawn(i % 2 ? "crate" : "ball", `c${i}`, [random() * 4 - 2, 3 + i * 1.1, random() * 2 - 1], more);
  }
  const changes = [
    ({ scene }, id) => scene.entity.despawn(id),
    ({ scene }, id, n) => scene.entity.setPose(id, { position: [n, 4, 0] }),
    ({ physics }, id, n) => physics.applyImpulse(id, [4 * n, 2, 0]),
    ({ physics }, id) => physics.removeBody(id),
    ({ scene }, _, n) => scene.object.remove(`o${Math.round(n)}`),
    ({ scene }, _, n) => scene.entity.setPose("zone", { position: [6 * n, 1, 0] }),
  ];
  let copy = restored(live, backend, { loop: { onTick } });
  for (let step = 0; step < 130; step++) {
    const change = step > 50 && changes[Math.floor(random() * changes.length * 8)];
    const [id, n] = [`c${Math.floor(random() * 8)}`, random()];
    if (change) for (const { ctx } of [live, copy]) change(ctx, id, n);
    copy = restored(copy, backend, { loop: { onTick } });
    for (const { run } of [live, copy]) run(1 / 30);
    expect([step, copy.ctx.sim.hash()]).toEqual([step, live.ctx.sim.hash()]);
  }
  expect([...live.errors, ...copy.errors]).toEqual([]);
});
