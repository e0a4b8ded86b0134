import { expect, test } from "bun:test";
import { findCoverPoints } from "../../ai/tactics/findCoverPoints.js";
import { solidBoxes } from "../../ai/tactics/solidBoxes.js";
import { createHeadlessRunner, defineGame } from "../../index.js";
import { biomes } from "./biomes.js";
import { environment } from "./environment.js";
import { pad } from "./pad.js";
import { road } from "./road.js";
import { scatter } from "./scatter.js";
import { terrain } from "./terrain.js";

const even = (config) => scatter({ density: 0.04, clumping: 0, ...config });
const placesIn = (world, reach = 100) => world.solidsNear(-reach, -reach, reach, reach).map(({ position }) => position);
const contextOf = (world) => createHeadlessRunner({ definition: defineGame({ name: "wood", world }) }).ctx;
const level = (baseHeight, more) => ({ baseHeight, height: 0, ...more });

test("density, clumping, area, bounds and seed decide how many stand where", () => {
  const wood = (config, ground) => placesIn(environment({ vegetation: even(config), terrain: ground }));
  expect(wood().length / (200 * 200 * 0.04)).toBeCloseTo(1, 1);
  expect(wood({ clumping: 1 }).length).toBeLessThan(1200);
  expect(wood({ area: { position: [50, 0], w: 20, d: 40 } }).map(([x]) => x > 40 && x < 60)).toEqual(
    Array(32).fill(true),
  );
  expect(wood({}, terrain({ height: 0, bounds: { w: 20, d: 20 } }))).toHaveLength(16);
  expect(wood({ seed: 1 })).toEqual(wood({ seed: 1 }));
  expect(wood({ seed: 1 })).not.toEqual(wood({ seed: 2 }));
  expect([wood({ species: "bush" }), wood({ solid: false })]).toEqual([[], []]);
});

test("nothing grows on a road, a pad, a steep slope or outside its heights", () => {
  const paved = environment({
    roads: road({
      path: [
        [-200, 0],
        [200, 0],
      ],
      width: 10,
    }),
    pads: pad({ center: [0, 50], size: { w: 40, d: 40 } }),
    vegetation: even(),
  });
  expect(placesIn(paved).length).toBeGreaterThan(1000);
  expect(placesIn(paved).filter(([x, , z]) => Math.abs(z) < 6 || (Math.abs(x) < 21 && Math.abs(z - 50) < 21))).toEqual(
    [],
  );
  const ground = terrain({ height: 0, heightAt: (x) => (x > 0 ? x : x / 10) });
  const span = (config) => {
    const xs = placesIn(environment({ terrain: ground, vegetation: even(config) })).map(([x]) => x);
    return [Math.min(...xs), Math.max(...xs)].map((x) => Math.round(x / 10) + 0);
  };
  expect([span(), span({ maxSlope: 1, minHeight: -5, maxHeight: 30 })]).toEqual([
    [-10, 0],
    [-5, 3],
  ]);
});

test("the cache of solids keeps what is in use, forgets the rest, and changes no answer", () => {
  const world = environment({ vegetation: even() });
  const first = world.solidsNear(0, 0, 20, 20);
  expect(world.solidsNear(0, 0, 20, 20)[0]).toBe(first[0]);
  world.solidsNear(100, 10, 70_000, 11);
  expect(world.solidsNear(0, 0, 20, 20)[0]).not.toBe(first[0]);
  expect(world.solidsNear(0, 0, 20, 20)).toEqual(first);
});

test("rays of any length, navmesh boxes and cover points meet the trees of an endless wood", () => {
  const world = environment({ vegetation: even({ area: { position: [500_300, 0], w: 1e6, d: 1e6 } }) });
  const ctx = contextOf(world);
  const [
    {
      position: [x, , z],
    },
  ] = world.solidsNear(300, 0, 305, 5);
  for (const maxDistance of [400, 1e9]) {
    const hit = ctx.scene.object.raycast({ origin: [0, 1, z], direction: [1, 0, 0], maxDistance });
    expect(hit).toMatchObject({ catalogId: "tree", distance: expect.closeTo(x, 0) });
  }
  expect(ctx.scene.object.raycast({ origin: [0, 1, z], direction: [1, 0, 0], maxDistance: 299 })).toBeNull();
  expect(ctx.scene.object.raycast({ origin: [0, 1, 0], direction: [1, 1, 1], maxDistance: 1e9 })).toBeNull();
  expect(solidBoxes(ctx, { center: [x, z], reach: 0 }).map(({ position }) => position[0])).toEqual([x]);
  expect(() => solidBoxes(ctx)).toThrow("Ask about a smaller area");
  expect(findCoverPoints(ctx, { near: [x, 0, z], radius: 1.2 }).length).toBeGreaterThanOrEqual(4);
});

test("bands lie in their order, and blend heights, colours and plants", () => {
  const plain = (color) => ({
    colors: { low: color, high: color },
    detail: { sweeps: { dry: [1, 1, 1], wet: [1, 1, 1] } },
  });
  const world = biomes({
    layout: "bands",
    size: 100,
    biomes: [
      { id: "low", terrain: level(0, plain("#f00")), vegetation: even() },
      { id: "mid", terrain: level(2, plain("#0f0")) },
      { id: "top", terrain: level(6), vegetation: even({ species: "rock" }) },
    ],
    pads: pad({ center: [900, 0], size: { w: 4, d: 4 }, height: 9 }),
  });
  expect([-1e5, 0, 1e5].map((z) => [world.biomeAt(7, z), world.groundHeightAt(7, z)])).toEqual([
    ["low", 0],
    ["mid", 2],
    ["top", 6],
  ]);
  expect(contextOf(world).world.groundHeightAt(900, 0)).toBe(9);
  const border = Array.from({ length: 60 }, (_, n) => -80 + n).find((z) => world.groundHeightAt(0, z) > 0.8);
  const share = world.groundHeightAt(0, border) / 2;
  expect(share).toBeLessThan(0.6);
  expect(world.parts[0].colorAt(0, border, 0, 0)).toEqual([expect.closeTo(1 - share), expect.closeTo(share), 0]);
  const kindsAt = (z) => [...new Set(world.solidsNear(-50, z - 10, 50, z + 10).map(({ kind }) => kind))];
  expect([-150, 0, 150].map(kindsAt)).toEqual([["tree"], [], ["rock"]]);
});

test("regions share the world by weight, with no step between them", () => {
  const world = biomes({
    size: 50,
    biomes: [
      { id: "a", terrain: level(0), weight: 3 },
      { id: "b", terrain: level(1) },
    ],
  });
  const ids = Array.from({ length: 2000 }, (_, n) => world.biomeAt(61 * n, -47 * n));
  expect(ids.filter((id) => id === "a").length / 2000).toBeCloseTo(0.75, 1);
  const heights = Array.from({ length: 20_000 }, (_, n) => world.groundHeightAt(0.1 * n - 1000, 0.07 * n));
  const steepest = Math.max(...heights.slice(1).map((y, at) => Math.abs(y - heights[at])));
  expect(steepest).toBeGreaterThan(0);
  expect(steepest).toBeLessThan(0.05);
});

const one = [{ id: "a" }];
test.each([
  ["scatter: species", () => scatter({ species: "palm" })],
  ["scatter: density", () => scatter({ density: -1 })],
  ["scatter: scale[1]", () => scatter({ scale: [2, 1] })],
  ["scatter: area.w", () => scatter({ area: { w: -5, d: 5 } })],
  ["scatter: maxHeight", () => scatter({ minHeight: 3, maxHeight: 1 })],
  ["model or color", () => scatter({ model: "oak", color: "#fff" })],
  ["biomes: biomes must list at least 1", () => biomes({ biomes: [] })],
  ["biomes: size", () => biomes({ biomes: one, size: -1 })],
  ["biomes: blend", () => biomes({ biomes: one, blend: 201 })],
  ['no option "terrain"', () => biomes({ biomes: one, terrain: terrain() })],
  ['biomes[1].id repeats "a"', () => biomes({ biomes: [...one, ...one] })],
  ["biomes[0].weight", () => biomes({ layout: "bands", biomes: [{ id: "a", weight: 2 }] })],
  ["biomes[0].terrain takes the options", () => biomes({ biomes: [{ id: "a", terrain: terrain() }] })],
  ["biomes[0].vegetation", () => biomes({ biomes: [{ id: "a", vegetation: {} }] })],
])("%s is refused by name", (name, make) => {
  expect(make).toThrow(name);
});
