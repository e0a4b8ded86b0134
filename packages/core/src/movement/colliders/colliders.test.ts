import { expect, test } from "bun:test";
import {
  colliderWorldCenter,
  DEFAULT_ENTITY_BODY_HALF_EXTENTS,
  DEFAULT_ENTITY_BODY_OFFSET,
  DEFAULT_ENTITY_HIT_RADIUS,
  DEFAULT_OBJECT_HALF_EXTENTS,
  defaultEntityColliders,
  defaultObjectColliders,
  fitBodyShape,
  fitColliders,
  resolveColliders,
  scaledObjectColliders,
  worldOffset,
} from "../../entries/colliders.js";
import { play } from "../../game/play.fixture.js";
import { resolveWalkerStep } from "../solidObstacles.js";

const near = (values) => values.map((value) => expect.closeTo(value, 9));
const MODEL = { min: [-1, 0, 2], max: [1, 6, 3] };

test("the defaults are a walker's box and a cube that stands on its position", () => {
  const [walker] = resolveColliders(defaultEntityColliders());
  expect(walker).toMatchObject({ purpose: "damage", bounds: { center: [0, 0.9, 0], halfExtents: [0.35, 0.9, 0.35] } });
  const [cube] = resolveColliders(defaultObjectColliders());
  expect(cube).toMatchObject({ purpose: "physical", bounds: { center: [0, 0.5, 0], halfExtents: [0.5, 0.5, 0.5] } });
  expect(resolveColliders(scaledObjectColliders([-2, 4, 6]))[0].bounds.halfExtents).toEqual([1, 2, 3]);
  expect([walker.bounds.center, walker.bounds.halfExtents, cube.bounds.halfExtents]).toEqual([
    DEFAULT_ENTITY_BODY_OFFSET,
    DEFAULT_ENTITY_BODY_HALF_EXTENTS,
    DEFAULT_OBJECT_HALF_EXTENTS,
  ]);
  expect(resolveColliders(null)).toEqual([]);
});

test("a sphere of the default hit radius is as wide as the default cube", () => {
  const [ball] = resolveColliders({
    hitboxes: [{ name: "ball", shape: { kind: "sphere", radius: DEFAULT_ENTITY_HIT_RADIUS } }],
  });
  expect(ball.bounds.halfExtents).toEqual(DEFAULT_OBJECT_HALF_EXTENTS);
});

test("an offset turns with its owner, so that ahead is +X after a quarter turn", () => {
  expect(worldOffset([1, 2, 3], [10, 20, 30], Math.PI / 2)).toEqual(near([13, 22, 29]));
  expect(worldOffset(undefined, [10, 20, 30], 1)).toEqual([10, 20, 30]);
});

test("a fit follows the model's bounds, scale and turn", () => {
  expect(fitBodyShape(MODEL, { scale: 2 })).toEqual({
    shape: { kind: "box", halfExtents: [2, 6, 1] },
    offset: [0, 6, 5],
  });
  expect(fitBodyShape(MODEL, { shape: "capsule" }).shape).toEqual({ kind: "capsule", radius: 1, halfHeight: 2 });
  expect(fitBodyShape(MODEL, { shape: "sphere" }).shape).toEqual({ kind: "sphere", radius: 3 });
  const [body] = resolveColliders(fitColliders(MODEL));
  expect(colliderWorldCenter(body, [10, 0, 0], Math.PI / 2)).toEqual(near([12.5, 3, 0]));
  expect(() => fitColliders({ min: [0, 1, 0], max: [1, 0, 1] })).toThrow("bounds.max[1]");
});

test("an object's fitted body stops walkers and rays where the model is, however far from its origin", () => {
  const wall = { colliders: fitColliders({ min: [-1, 0, 40], max: [1, 3, 41] }) };
  const { ctx, object } = play({ content: { objectById: () => wall } });
  object.place("wall", 0, 0, 0, { rotation: Math.PI / 2 });
  expect(resolveWalkerStep(ctx, [-2, 0, 0], 4, 0).stepX).toBeCloseTo(4);
  expect(resolveWalkerStep(ctx, [38, 0, 0], 4, 0).stepX).toBeCloseTo(1.65);
  expect(object.raycast({ origin: [38, 1, 0], direction: [1, 0, 0], maxDistance: 5 }).distance).toBeCloseTo(2);
});

test("a ray names the hitbox that it meets, and a kind without any is still a cylinder", () => {
  const head = { name: "head", shape: { kind: "sphere", radius: 1 }, offset: [0, 5, 30] };
  const dragon = { colliders: { hitboxes: [fitColliders(MODEL).body, head] } };
  const { entity } = play({ content: { entityById: (kind) => (kind === "dragon" ? dragon : null) } });
  const shoot = (origin) => entity.raycast({ origin, direction: [0, 0, 1], maxDistance: 20 });
  entity.spawn("man", { id: "m", position: [-9, 0, 0] });
  expect(shoot([-9, 1, -5])).toEqual({ id: "m", distance: expect.closeTo(4.65), point: near([-9, 1, -0.35]) });
  entity.spawn("dragon", { id: "d", rotationY: Math.PI / 2 });
  expect(shoot([30.6, 5, -5])).toMatchObject({ id: "d", hitbox: "head", distance: expect.closeTo(4.2) });
  expect(shoot([2.5, 5, -5])).toMatchObject({ hitbox: "body", distance: expect.closeTo(4) });
  expect([shoot([0, 1, -5]), shoot([2.5, 5, 0]), shoot([30.9, 5.9, -5])]).toEqual([null, null, null]);
});

test.each([
  [{ colliders: { body: { name: "b", shape: { kind: "sphere", radius: -1 } } } }, 'object "rock", "b"'],
  [{ colliders: { body: { name: "b", shape: { kind: "cone" } } } }, "a box, sphere"],
  [{ colliders: fitColliders(MODEL), size: [1, 1, 1] }, "no size"],
  [{ colliders: defaultEntityColliders() }, "no hitboxes"],
])("a bad entry is refused where its object is placed: %#", (entry, message) => {
  const { object } = play({ content: { objectById: () => entry } });
  expect(() => object.place("rock", 0, 0, 0)).toThrow(message);
});
