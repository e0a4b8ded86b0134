import { expect, test } from "bun:test";
import { stage } from "../camera/stage.fixture.js";
import { defineParticles } from "./particleConfig.js";
import { ParticleField } from "./particleField.js";
import { PARTICLE_STRIDE } from "./particlePool.js";

const near = (numbers) => numbers.map((number) => expect.closeTo(number, 2));
const STILL = { speed: 0, lifetime: 1 };

function field(budget = 128, things = {}) {
  const particles = new ParticleField(budget);
  const anchors = { withId: (id) => things[id]?.[0], ofKind: (kind) => things[kind] ?? [] };
  const errors = [];
  function run(seconds, emitters = []) {
    particles.follow(emitters, (error) => errors.push(error.message));
    for (let i = 0; i < Math.round(seconds * 20); i++) particles.advance(0.05, [0, 0, 0], anchors);
    const { drawn, count } = particles.pool;
    return Array.from({ length: count }, (_, i) => [...drawn.subarray(i * PARTICLE_STRIDE, (i + 1) * PARTICLE_STRIDE)]);
  }
  return { particles, run, errors };
}

test("a particle flies a parabola, changes from birth to death, and dies", () => {
  const { particles, run } = field();
  const flight = {
    position: [1, 2, 3],
    direction: [2, 0, 0],
    spread: 0,
    speed: 4,
    gravity: 8,
    lifetime: 1,
    streak: 0.1,
  };
  particles.burst({ config: { ...flight, size: [1, 3], color: ["#f00", 0x0000ff], glow: 0.25 }, count: 1 });
  expect(run(0.5)).toEqual([near([3, 1, 3, 2, -0.4, 0.4, 0, 0.25, 0.5, 0, 0.5, 0.5])]);
  expect(run(0.55)).toEqual([]);
});

test.each([[[0, 1, 0]], [[0, 0, -1]], [[0.6, 0, 0.8]]])("a burst fills its cone about %j", (direction) => {
  const { particles, run } = field();
  particles.burst({ config: { direction, spread: 0.5, speed: 2, lifetime: 9 }, count: 100 });
  const places = run(0.5).map((particle) => particle.slice(0, 3));
  const angles = places.map((place) => Math.acos(place.reduce((sum, part, axis) => sum + part * direction[axis], 0)));
  for (const place of places) expect(Math.hypot(...place)).toBeCloseTo(1, 4);
  expect(Math.max(...angles)).toBeWithin(0.48, 0.501);
});

test("radius scatters births, and drag slows", () => {
  const { particles, run } = field();
  particles.burst({ config: { ...STILL, radius: 2 }, count: 100 });
  expect(Math.max(...run(0.05).map(([x, y, z]) => Math.hypot(x, y, z)))).toBeWithin(1.9, 2);
  particles.burst({ config: { spread: 0, speed: 4, drag: 2, lifetime: 9 }, count: 1 });
  expect(run(5)[0][1]).toBeWithin(1.9, 2.15);
});

test("the budget thins an effect, and the pool never grows", () => {
  const { particles, run } = field(16);
  const { drawn } = particles.pool;
  particles.burst({ config: STILL, count: 1e9 });
  expect(run(0.05)).toHaveLength(16);
  expect(run(3, [["hose", { config: { ...STILL, rate: 9000 } }]]).length).toBeWithin(14, 18);
  for (let i = 0; i < 5000; i++) particles.burst({ config: STILL, count: 9 });
  expect(run(0.05)).toHaveLength(128);
  expect(particles.pool.drawn).toBe(drawn);
});

test("emitters ride on an entity or each near thing of a kind, and a wrong one is reported once", () => {
  const torch = [{ pose: [5, 0, 0, 0] }, { pose: [-5, 0, 0, 0] }, { pose: [500, 0, 0, 0] }];
  const { run, errors } = field(128, { car: [{ pose: [0, 0, 9, Math.PI / 2] }], torch });
  const config = { ...STILL, rate: 40, position: [0, 1, -2] };
  const emitters = [
    ["a", { config, follow: "car" }],
    ["b", { config, kind: "torch" }],
    ["c", { config: { rat: 1 } }],
  ];
  run(0.25, emitters);
  const counts = {};
  for (const [x, y, z] of run(0.25, [...emitters])) {
    const place = [x, y, z].map(Math.round).join();
    counts[place] = (counts[place] ?? 0) + 1;
  }
  expect(counts).toEqual({ "-2,1,9": 20, "5,1,-2": 20, "-5,1,-2": 20 });
  expect(errors).toEqual([expect.stringContaining('"c": config has no option "rat"')]);
});

test("a beam joins its ends, and a projectile arrives and bursts", () => {
  const { particles, run } = field();
  const ends = { from: [0, 1, 0], to: [10, 1, 0], durationMs: 500 };
  particles.vfx({ kind: "beam", ...ends });
  expect(run(0.05)[0].slice(0, 7)).toEqual([10, 1, 0, expect.any(Number), -10, 0, 0]);
  run(1);
  particles.vfx({ kind: "projectile", ...ends });
  expect(run(0.25).map(([x]) => x)).toEqual(near([5, 5]));
  const sparks = run(0.35);
  expect(sparks.length).toBeGreaterThan(9);
  for (const [x] of sparks) expect(x).toBeWithin(9, 11);
});

test.each([
  [{ preset: "lava" }, "particles.preset"],
  [{ size: [1, 2, 3] }, "one value or two"],
  [{ lifetime: 0 }, "particles.lifetime"],
  [{ direction: [0, 0, 0] }, "particles.direction"],
  [{ color: ["#fff", "blue"] }, "particles.color"],
])("%j is refused", (config, message) => expect(() => defineParticles(config)).toThrow(message));

test("an emitter is saved, is retuned, and ends with its entity", () => {
  const { ctx } = stage();
  expect(ctx.particles.attach("ghost", {}, { follow: "nobody" })).toBe(false);
  ctx.particles.attach("trail", { preset: "dust" }, { follow: "ann" });
  ctx.particles.attach("fires", { preset: "fire" }, { kind: "torch" });
  expect([ctx.particles.retune("trail", { rate: 5 }), ctx.particles.retune("ghost", {})]).toEqual([true, false]);
  const restored = stage().ctx;
  restored.hydrate(ctx.snapshot());
  expect(restored.particles.emitters()[1]).toEqual(["trail", { follow: "ann", config: { preset: "dust", rate: 5 } }]);
  restored.scene.entity.despawn("ann");
  expect(restored.particles.emitters().map(([key]) => key)).toEqual(["fires"]);
  expect([restored.particles.detach("fires"), restored.particles.emitters()]).toEqual([true, []]);
});
