import { expect, test } from "bun:test";
import { play } from "../game/play.fixture.js";
import { DEFAULT_WALK_CODES } from "../input/bindings.js";
import { flat, heightfield } from "../world/worldFeature.js";

const SHAPES = {
  wall: { size: [20, 3, 0.1] },
  kerb: { size: [20, 0.3, 20] },
  crate: { size: [20, 1, 2] },
  grass: { size: [9, 9, 9], solid: false },
};
const RADIUS = 0.35;

function walker({ avatar, ...config } = {}) {
  const game = play({
    input: DEFAULT_WALK_CODES,
    content: { objectById: (kind) => SHAPES[kind] },
    loop: { onNewPlayer: (ctx, { userId }) => ctx.scene.entity.spawn("hero", { id: userId, ...avatar }) },
    ...config,
  });
  const at = () => game.entity.get("ann").position;
  const heights = (count, input) => Array.from({ length: count }, () => game.steps(1, input) ?? at()[1]);
  return { ...game, at, heights };
}

const near = (values) => values.map((value) => expect.closeTo(value, 6));
const forward = { held: ["moveForward"] };

test.each([
  [forward, [0, 0, 5], 0],
  [{ held: ["moveRight"] }, [-5, 0, 0], -Math.PI / 2],
  [{ held: ["moveForward", "sprint"], look: { yaw: Math.PI / 2, pitch: 1 } }, [8, 0, 0], Math.PI / 2],
  [{ held: ["moveForward", "moveLeft"] }, [5 / Math.SQRT2, 0, 5 / Math.SQRT2], Math.PI / 4],
  [{ axes: { moveZ: 0.5 } }, [0, 0, 2.5], 0],
  [{ held: ["moveForward"], axes: { moveZ: 1 } }, [0, 0, 5], 0],
  [{ held: ["moveForward", "moveBack"] }, [0, 0, 0], 0],
])("a second of %j", (input, position, yaw) => {
  const { steps, entity } = walker();
  steps(20, input);
  expect(entity.get("ann")).toMatchObject({
    position: near(position),
    velocity: near(position),
    rotationY: expect.closeTo(yaw),
  });
});

test("a jump follows its parabola, cannot be repeated in the air, and lands", () => {
  const { heights } = walker({ physics: { gravity: -10, jumpVelocity: 5 } });
  const arc = [...heights(10, { held: ["jump"] }), ...heights(15, { held: [] })];
  expect([arc[9], Math.max(...arc), arc[14], arc[24]]).toEqual(near([1.25, 1.25, 0.9375, 0]));
});

test("a thin wall stops any speed, and is slid along", () => {
  const { steps, object, at } = walker({ avatar: { movement: { walkSpeed: 200 } } });
  object.place("wall", 0, 0, 3);
  steps(5, forward);
  expect(at()).toEqual(near([0, 0, 2.95 - RADIUS]));
  steps(1, { held: ["moveForward", "moveLeft"] });
  expect(at()).toEqual(near([10 / Math.SQRT2, 0, 2.95 - RADIUS]));
});

test("a turned wall blocks where it stands, and what is not solid does not", () => {
  const { steps, object, at } = walker();
  object.place("grass", 0, 0, 0);
  object.place("wall", 3, 0, 0, { rotation: Math.PI / 2 });
  steps(40, { held: ["moveLeft"] });
  expect(at()).toEqual(near([2.95 - RADIUS, 0, 0]));
});

test("a kerb is stepped onto, and a crate must be jumped onto and is fallen from", () => {
  const { steps, object, at, heights } = walker();
  object.place("kerb", 0, 0, 11);
  object.place("crate", 0, 0.3, 5);
  steps(40, forward);
  expect(at()).toEqual(near([0, 0.3, 4 - RADIUS]));
  steps(6, { held: ["moveForward", "jump"] });
  steps(20, { held: [] });
  expect(at()[1]).toBeCloseTo(1.3);
  expect(heights(30, forward).at(-1)).toBeCloseTo(0.3);
});

test("a jump into a wall falls normally, and a ceiling cuts one short", () => {
  const jump = (game) => [...game.heights(1, { held: ["jump", "moveForward"] }), ...game.heights(19, forward)];
  const [free, walled, roofed] = [walker(), walker(), walker()];
  walled.object.place("wall", 0, 0, 0.5);
  roofed.object.place("kerb", 0, 2.3, 0);
  expect(jump(walled)).toEqual(jump(free));
  expect(Math.max(...jump(roofed))).toBeCloseTo(0.5);
});

test("a gap narrower than the walker is not squeezed through, and a box built on one pushes them out", () => {
  const { steps, object, at } = walker();
  for (const x of [-10.2, 10.2]) object.place("wall", x, 0, 2);
  steps(40, forward);
  expect(at()[2]).toBeLessThan(2);
  object.place("plain-cube", at()[0], 0, at()[2] + 0.2);
  const before = at()[2];
  steps(1, { held: [] });
  expect(at()[2]).toBeCloseTo(before - 0.3 - RADIUS);
});

test("a walker keeps to hills, up and down, and stays inside the world", () => {
  const world = heightfield({ bounds: { w: 40, d: 40 }, heightAt: (_, z) => 5 - Math.abs(z - 5) });
  const { steps, at, ctx } = walker({ world });
  for (let step = 0; step < 100; step++) {
    steps(1, forward);
    expect(at()[1]).toBe(ctx.world.groundHeightAt(0, at()[2]));
  }
  expect(at()[2]).toBe(20);
  expect(() => flat({ bounds: { w: 0, d: 1 } })).toThrow("bounds.w");
});

test("an avatar falls unless it is frozen, or its game moves it in another way", () => {
  const position = [0, 5, 0];
  expect(walker({ avatar: { position } }).heights(20).at(-1)).toBe(0);
  expect(
    walker({ avatar: { position, movement: { frozen: true } } })
      .heights(20, forward)
      .at(-1),
  ).toBe(5);
  const unbound = walker({ avatar: { position }, input: {} });
  expect(unbound.heights(20).at(-1)).toBe(5);
  expect(unbound.heights(20, forward).at(-1)).toBe(0);
});

test("moveToward strides along the ground, stops short as asked, and heeds walls", () => {
  const { entity, object } = walker();
  entity.spawn("wolf", { id: "wolf", position: [4, 0, 0] });
  expect(entity.moveToward("wolf", "ann", { speed: 2, dt: 0.5 })).toEqual(near([3, 0, 0]));
  expect(entity.get("wolf").position).toEqual([4, 0, 0]);
  entity.moveTowardCommit("wolf", "ann", { speed: 100, dt: 1, stopDistance: 1.5, face: true });
  expect(entity.get("wolf")).toMatchObject({ position: near([1.5, 0, 0]), rotationY: expect.closeTo(-Math.PI / 2) });
  object.place("wall", 0, 0, 3);
  expect(entity.moveToward("wolf", [1.5, 0, 9], { speed: 9, dt: 1 })).toEqual(near([1.5, 0, 2.95 - RADIUS]));
  expect(entity.moveToward("wolf", "nobody", { speed: 1, dt: 1 })).toBeNull();
});

test("a ray meets the nearest solid object, and sight passes over low ones", () => {
  const { entity, object } = walker();
  entity.spawn("wolf", { id: "wolf", position: [0, 0, 20] });
  object.place("grass", 0, 0, 6, { instanceId: "grass" });
  object.place("crate", 0, 0, 8, { instanceId: "crate" });
  expect(entity.hasLineOfSight("ann", "wolf")).toBe(true);
  object.place("wall", 0, 0, 12);
  expect(entity.hasLineOfSight("ann", "wolf")).toBe(false);
  const ray = { origin: [0, 0.5, 0], direction: [0, 0, 3], maxDistance: 50 };
  expect(object.raycast(ray)).toEqual({ instanceId: "crate", catalogId: "crate", distance: 7, point: [0, 0.5, 7] });
  expect(object.raycast({ ...ray, filter: () => true })).toMatchObject({ instanceId: "grass", distance: 1.5 });
  expect([object.raycast({ ...ray, maxDistance: 6 }), object.raycast({ ...ray, direction: [0, 0, -1] })]).toEqual([
    null,
    null,
  ]);
});

test("a kind with a bad catalog entry is refused where it is placed, and walking goes on", () => {
  const { entity, object, failures, steps } = play({ content: { objectById: (id) => ({ size: SHAPES[id].size }) } });
  entity.spawn("hero", { id: "ann" });
  expect(() => object.place("nope", 0, 0, 1)).toThrow();
  steps(20, { held: ["moveForward"] });
  expect([object.list(), failures]).toEqual([[], []]);
  expect(entity.get("ann").position[2]).toBeCloseTo(5);
});
