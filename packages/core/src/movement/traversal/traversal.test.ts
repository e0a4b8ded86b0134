import { expect, test } from "bun:test";
import { Glide, Grapple } from "../../entries/world.js";
import { play } from "../../game/play.fixture.js";
import { DEFAULT_WALK_CODES } from "../../input/bindings.js";
import { distanceBetween } from "../../math/vec3.js";

function fly(step, position, config = {}) {
  const game = play({
    input: DEFAULT_WALK_CODES,
    movement: { step },
    content: { objectById: () => ({ size: [9, 99, 1] }) },
    ...config,
  });
  game.entity.spawn("hero", { id: "ann", position, onExisting: "replace" });
  return { ...game, ann: () => game.entity.get("ann") };
}
const gliding = (config) => {
  const glide = new Glide(config);
  return (...step) => glide.step(...step);
};
const grapple = new Grapple({ handHeight: 0 });
const swinging = (anchor) => (body, input, dt, tools) => {
  let rope = body.memory?.rope ?? null;
  rope = input.held.includes("hook") ? (rope ?? grapple.attach(body, anchor)) : grapple.release(rope);
  const next = grapple.step(body, input, dt, tools, { rope, reel: input.held.includes("reel") });
  return { ...next.body, memory: { rope: next.rope } };
};

test("a glider settles at its speeds, stops at a wall, and lands", () => {
  const { steps, ann, object, failures } = fly(gliding(), [0, 30, 0]);
  object.place("wall", 0, 0, 80);
  steps(100);
  const [, y, z] = ann().position;
  steps(20);
  expect(ann().position).toEqual([0, expect.closeTo(y - 2), expect.closeTo(z + 10)]);
  steps(300);
  expect([ann().position, failures]).toEqual([[0, 0, expect.closeTo(79.15)], []]);
});

test("an updraft lifts a glider", () => {
  const { steps, ann } = fly(gliding({ windAt: () => [0, 5, 0] }), [0, 30, 0]);
  steps(100);
  expect(ann().velocity[1]).toBeCloseTo(3);
  expect(() => new Glide({ speed: -1 })).toThrow("Glide: speed");
});

test("a small swing keeps to its rope, with a pendulum's period", () => {
  const { steps, ann } = fly(swinging([0, 20, 0]), [1, 10, 0]);
  const crossings = [];
  for (let step = 0; step < 130; step++) {
    const before = ann().position[0];
    steps(1, { held: ["hook"] });
    expect(distanceBetween(ann().position, [0, 20, 0])).toBeCloseTo(Math.sqrt(101), 6);
    if (before > 0 && ann().position[0] <= 0) crossings.push(step * 0.05);
  }
  expect(Math.abs(crossings[1] - crossings[0] - 2 * Math.PI * Math.sqrt(10.05 / 24))).toBeLessThan(0.1);
});

test("a body that lets go flies on until it lands", () => {
  const { steps, ann } = fly(swinging([0, 20, 0]), [-10, 20, 0]);
  while (ann().position[0] < 0) steps(1, { held: ["hook"] });
  const [speed] = ann().velocity;
  expect(speed / Math.sqrt(2 * 24 * 10)).toBeCloseTo(1, 1);
  steps(10, { held: [] });
  expect(ann().velocity[0]).toBeCloseTo(speed);
  steps(60, { held: [] });
  expect(ann().velocity).toEqual([0, 0, 0]);
});

test("reeling lifts a body off the ground, and no rope reaches beyond its range", () => {
  const { steps, ann } = fly(swinging([0, 20, 0]), [0, 0, 0]);
  steps(20, { held: ["hook", "reel"] });
  expect(ann().position[1]).toBeCloseTo(8, 0);
  expect(grapple.attach(ann(), [0, 50, 0])).toBeNull();
});
