import { expect, test } from "bun:test";
import { play } from "../../game/play.fixture.js";
import { DEFAULT_WALK_CODES } from "../../input/bindings.js";
import { noiseField } from "../../math/noise.js";
import { createPhysicsWorldBackend } from "../../movement/bodies/createPhysicsWorldBackend.js";
import { building } from "./building.js";
import { city } from "./city.js";
import { environment } from "./environment.js";
import { pad } from "./pad.js";
import { road } from "./road.js";
import { terrain } from "./terrain.js";

const heights = (world, ...points) => points.map((point) => world.groundHeightAt(...point));
const near = (values) => values.map((value) => expect.closeTo(value, 6));
const ramp = { height: 0, heightAt: (x) => x / 10 };

test.each([{}, { ridged: true }, { octaves: 1 }])(
  "noise of %j fills much of its range, smoothly, and never leaves it",
  (shape) => {
    const { sampleHeight, sampleNormal } = noiseField({ seed: "a", amplitude: 5, baseHeight: 20, ...shape });
    const places = Array.from({ length: 5000 }, (_, i) => [i * 3.7 - 9000, i * i * 0.01]);
    const values = places.map((place) => sampleHeight(...place));
    expect([
      Math.min(...values) >= 15,
      Math.max(...values) <= 25,
      Math.max(...values) - Math.min(...values) > 4,
    ]).toEqual([true, true, true]);
    expect(Math.max(...places.map(([x, z], i) => Math.abs(sampleHeight(x + 0.01, z) - values[i])))).toBeLessThan(0.02);
    const [x, y] = sampleNormal(3, 4);
    expect(-x / y).toBeCloseTo((sampleHeight(3.01, 4) - sampleHeight(2.99, 4)) / 0.02, 2);
    expect(noiseField({ seed: "b", ...shape }).sampleHeight(3, 4)).not.toBe(
      noiseField({ seed: "a", ...shape }).sampleHeight(3, 4),
    );
  },
);

test("ground is sculpted, then flattened, then carved, each only where it reaches", () => {
  const edits = {
    sculpt: [{ center: [100, 0], radius: 10, height: 4 }],
    flatten: [{ center: [20, 0], radius: 10, falloff: 10 }],
    carve: [
      {
        path: [
          [20, -50],
          [20, 50],
        ],
        width: 6,
        depth: 1,
      },
    ],
  };
  const world = environment({ terrain: terrain({ ...ramp, ...edits }) });
  expect(heights(world, [100, 0], [105, 0], [111, 0])).toEqual(near([14, 12.5, 11.1]));
  expect(heights(world, [29, 0], [35, 0], [41, 0], [20.5, 0], [20, 40], [20, 54])).toEqual(
    near([2, 2.75, 4.1, 1, 1, 2]),
  );
});

test("a pad is level, and it and a road take up their places", () => {
  const pads = pad({ center: [50, 0], size: { w: 20, d: 4 }, rotationY: Math.PI / 2 });
  const world = environment({
    terrain: terrain(ramp),
    pads,
    roads: [
      road({
        path: [
          [0, 0],
          [0, 99],
        ],
        width: 4,
      }),
    ],
  });
  expect(heights(world, [51.9, 9], [55, 0], [59, 0])).toEqual(near([5, 5.25, 5.9]));
  expect(
    [
      [51, 9],
      [59, 0],
      [1.9, 70],
      [2.1, 70],
    ].map((point) => world.land.isTaken(...point)),
  ).toEqual([true, false, true, false]);
});

test.each([
  ["the built-in walker", {}],
  ["a physics backend", { backend: createPhysicsWorldBackend() }],
])("buildings stop rays and %s, and are in no snapshot", (_, physics) => {
  const structures = [building({ position: [0, 10], footprint: { w: 8, d: 8 } }), building({ position: [0, -10] })];
  const loop = { onNewPlayer: (ctx) => void ctx.scene.entity.spawn("hero", { id: "ann", role: "player" }) };
  const { ctx, steps, failures } = play({
    world: environment({ structures }),
    input: DEFAULT_WALK_CODES,
    physics,
    loop,
  });
  steps(40, { held: ["moveForward"] });
  expect([ctx.scene.entity.get("ann").position[2], failures]).toEqual([expect.closeTo(6 - 0.35, 1), []]);
  const hit = ctx.scene.object.raycast({ origin: [0, 1, 0], direction: [0, 0, -1], maxDistance: 99 });
  expect(hit).toMatchObject({ instanceId: "world:1/building-0", catalogId: "building", distance: expect.closeTo(5.5) });
  expect(JSON.stringify(ctx.snapshot())).not.toContain("building");
});

test("buildings line a road with their doors on the ground", () => {
  const street = road({
    path: [
      [0, 0],
      [100, 0],
    ],
  });
  const row = building({ along: { roads: [street], sides: "left" }, stories: [3, 3], storyHeight: 4 });
  const buildings = row.buildingsOn(ramp.heightAt);
  expect(buildings.map(({ baseY }) => baseY)).toEqual(near([0.6, 2.2, 3.8, 5.4, 7, 8.6]));
  expect(buildings[0]).toMatchObject({ floors: 3, floorHeight: 4, center: near([6, -10.5]) });
});

test("a city brings its own ground into the hills, and its barriers close the side streets", () => {
  const town = city({ size: { w: 240, d: 240 }, race: { lapLength: 320 } });
  const hills = terrain({ baseHeight: 30 });
  const world = environment({ terrain: hills, structures: town });
  const onLap = town.race.path.map(([x, y, z]) => [world.groundHeightAt(x, z) - y, world.land.isTaken(x, z)]);
  expect(onLap).toEqual(onLap.map(() => [0, true]));
  expect(heights(world, [400, 0])).toEqual(heights(environment({ terrain: hills }), [400, 0]));
  const { ctx } = play({ world });
  for (const {
    position: [x, y, z],
    rotationY,
  } of town.race.seals) {
    const [s, c] = [Math.sin(rotationY), Math.cos(rotationY)];
    const ray = { origin: [x + 3 * s, y + 0.5, z + 3 * c], direction: [-s, 0, -c], maxDistance: 5 };
    expect(ctx.scene.object.raycast(ray).catalogId).toBe("barrier");
  }
});

test.each([
  [() => terrain({ bounds: { w: -1, d: 5 } }), "bounds.w"],
  [() => terrain({ octaves: 99 }), "terrain: octaves"],
  [() => terrain({ flatten: [{ center: [0, 0], radius: -1 }] }), "flatten[0].radius"],
  [() => road({ path: [[0, 0]] }), "road: path must list at least 2"],
  [() => pad({ center: [0, 0], size: { w: -2, d: 2 } }), "pad: size.w"],
  [() => building({ count: 2501 }), "building: count"],
  [() => building({ count: 2, along: { roads: [] } }), "not both"],
  [() => environment({ terrain: { height: 3 } }), "terrain must come from terrain()"],
])("what is impossible is refused by name: %#", (make, message) => {
  expect(make).toThrow(message);
});
