import { expect, test } from "bun:test";
import { seededRng } from "../../math/rng.js";
import { distanceBetween } from "../../math/vec3.js";
import { createNavMesh } from "./createNavMesh.js";
import { maze, meshOf, planOf, slab, TWO_STOREYS } from "./plans.fixture.js";

const HOOK = planOf(["...", "##.", "..."]);
const ISLANDS = planOf(["..###.."]);
const [WEST, EAST] = [
  [0.5, 0, 0.5],
  [6.5, 0, 0.5],
];
const JUMP = { id: "jump", from: [1.5, 0, 0.5], to: [5.5, 0, 0.5] };

test("a path is pulled tight round corners, in either winding", () => {
  for (const polygons of [HOOK.polygons, HOOK.polygons.map((corners) => corners.toReversed())]) {
    const path = createNavMesh({ ...HOOK, polygons }).findPath([0.5, 0, 0.5], [0.5, 0, 2.5]);
    expect(path).toMatchObject({ status: "complete", reason: null, links: [] });
    expect(path.points.map(([x, , z]) => `${x} ${z}`)).toEqual(["0.5 0.5", "2 1", "2 2", "0.5 2.5"]);
    expect(path.length).toBeCloseTo(1 + 2 * Math.hypot(1.5, 0.5));
  }
});

test("no route, a search that ran out and an end off the mesh are told apart", () => {
  const mesh = createNavMesh(ISLANDS);
  const cutOff = mesh.findPath(WEST, EAST);
  expect(cutOff).toMatchObject({ status: "unreachable", reason: "no-route", points: [WEST, [2, 0, 0.5]] });
  expect(mesh.findPath(WEST, EAST, { maxNodes: 1 }).reason).toBe("no-route");
  expect(mesh.findPath([0, 9, 0], EAST)).toMatchObject({ status: "unreachable", reason: "start-off-mesh", points: [] });
  expect(mesh.findPath(WEST, [0.5, 0, 5]).reason).toBe("goal-off-mesh");
  expect(mesh.findPath(WEST, [0.5, 0, 5], { snapDistance: 4 }).points.at(-1)).toEqual([0.5, 0, 1]);
  const short = createNavMesh(planOf(["......."])).findPath(WEST, EAST, { maxNodes: 3 });
  expect(short).toMatchObject({ status: "partial", reason: "search-limit", points: [WEST, [3, 0, 0.5]] });
});

test("links are marked in the path, and a one-way link leads one way", () => {
  const both = createNavMesh({ ...ISLANDS, links: [{ ...JUMP, cost: 10 }] });
  expect(both.findPath(EAST, WEST)).toMatchObject({
    points: [EAST, JUMP.to, JUMP.from, WEST],
    links: [{ id: "jump", at: 1, cost: 10 }],
    length: 6,
    cost: 12,
  });
  const one = createNavMesh({ ...ISLANDS, links: [{ ...JUMP, twoWay: false }] });
  expect([one.findPath(WEST, EAST).status, one.findPath(EAST, WEST).status]).toEqual(["complete", "unreachable"]);
  expect([one.isReachable(WEST, EAST), one.isReachable(EAST, WEST)]).toEqual([true, false]);
});

test("a link is taken only if it is cheaper, even one that starts the wrong way", () => {
  const linksAt = (cost) =>
    createNavMesh({
      ...planOf([".".repeat(30)]),
      links: [{ id: "gate", from: [0.5, 0, 0.5], to: [29.5, 0, 0.5], cost }],
    }).findPath([5.5, 0, 0.5], [25.5, 0, 0.5]).links.length;
  expect([linksAt(0), linksAt(10.9), linksAt(11.1)]).toEqual([1, 1, 0]);
});

test("storeys are kept apart", () => {
  const mesh = createNavMesh(TWO_STOREYS);
  expect([0.4, 2, 50].map((y) => mesh.heightAt([1, y, 3]))).toEqual([0, 3, 3]);
  expect([mesh.heightAt([13, 0, 1]), mesh.heightAt([30, 0, 1])]).toEqual([1.5, null]);
  expect(mesh.findPath([1, 0, 3], [1, 3, 3]).points).toEqual([
    [1, 0, 3],
    [10, 0, 2],
    [16, 3, 2],
    [1, 3, 3],
  ]);
  expect(mesh.raycast([1, 0, 3], [17, 0, 3])).toEqual({
    hit: true,
    point: [10, 0, 3],
    distance: 9,
    normal: [-1, 0, 0],
  });
  expect(mesh.raycast([1, 3, 3], [17, 0, 3])).toEqual({ hit: false, point: [17, 3, 3], distance: 16, normal: null });
  expect(mesh.raycast([1, 30, 3], [2, 0, 3])).toBeNull();
  expect([mesh.closestPoint([-100, 2.5, 3]), mesh.closestPoint([-100, 2.5, 3], 99)]).toEqual([[0, 3, 3], null]);
});

test("a surface gives heights within its polygon", () => {
  const { vertices, polygons } = meshOf([slab(0, 0, 2, 2)]);
  const surfaces = [[0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4]];
  const mesh = createNavMesh({ version: 1, vertices: [...vertices, 1, 1, 1], polygons, surfaces });
  expect([1, 0.5, 0].map((x) => mesh.heightAt([x, 0, 1]))).toEqual([1, 0.5, 0]);
});

test("in seeded mazes every leg can be walked, and no search depends on an earlier one", () => {
  let complete = 0;
  for (let seed = 0; seed < 6; seed++) {
    const data = planOf(maze(seed, 14), { size: 0.7 });
    const [mesh, other] = [createNavMesh(data), createNavMesh(JSON.parse(JSON.stringify(data)))];
    const rng = seededRng(seed);
    // Every other point is a corner, where rounding matters most.
    const pick = (i) => mesh.closestPoint(mesh.randomPoint(rng).map((n) => (i % 2 ? n : Math.round(n / 0.7) * 0.7)));
    for (let i = 0; i < 60; i++) {
      const [from, to] = [pick(i), pick(i >> 1)];
      const path = mesh.findPath(from, to);
      expect(path.status === "complete").toBe(mesh.isReachable(from, to));
      if (i % 10 === 0) expect(other.findPath(from, to)).toEqual(path);
      if (path.status === "complete") complete++;
      for (const [at, point] of path.points.slice(1).entries()) {
        expect(mesh.raycast(path.points[at], point).hit, `seed ${seed}, path ${i}`).toBe(false);
      }
    }
  }
  expect(complete).toBeGreaterThan(250);
});

test("random points follow area, and those near a centre can be reached from it", () => {
  const mesh = createNavMesh(meshOf([slab(0, 0, 1, 1), slab(2, 0, 5, 1)]));
  const rng = seededRng("points");
  const points = Array.from({ length: 2000 }, () => mesh.randomPoint(rng));
  expect(points.filter(([x]) => x <= 1).length / 2000).toBeCloseTo(0.25, 1);
  expect(mesh.randomPoint(seededRng("points"))).toEqual(points[0]);
  for (let i = 0; i < 50; i++) {
    const point = mesh.randomPointNear(rng, [2, 0, 0.5], 2);
    expect(point[0] >= 2 && distanceBetween(point, [2, 0, 0.5]) <= 2).toBe(true);
  }
  expect(mesh.randomPointNear(rng, [50, 0, 0], 2)).toBeNull();
});

test.each([
  ["{}", "Parse JSON text first"],
  [{ ...HOOK, version: 2 }, "navmesh.version is 2"],
  [{ ...HOOK, link: [] }, 'The nearest is "links"'],
  [{ ...HOOK, vertices: [0, null, 0] }, "navmesh.vertices[1]"],
  [{ ...HOOK, polygons: [] }, "navmesh.polygons is empty"],
  [{ ...HOOK, polygons: [[0, 1, 99]] }, "navmesh.polygons[0][2]"],
  [{ ...HOOK, polygons: [[0, 1, 5]] }, "navmesh.polygons[0] has no area"],
  [{ ...HOOK, polygons: [[0, 2, 1, 3]] }, "navmesh.polygons[0] is not convex"],
  [{ ...HOOK, surfaces: [[]] }, "1 entries for 7 polygons"],
  [{ ...ISLANDS, links: [JUMP, JUMP] }, 'navmesh.links[1].id repeats "jump"'],
  [{ ...ISLANDS, links: [{ ...JUMP, cost: -1 }] }, "navmesh.links[0].cost"],
  [{ ...ISLANDS, links: [{ ...JUMP, to: [0, 9, 0] }] }, 'navmesh.links[0].to ("jump") is over 2 m'],
])("bad data is refused with its path: %#", (data, message) => {
  expect(() => createNavMesh(data)).toThrow(message);
});

test("a bad query names its fault", () => {
  const mesh = createNavMesh(HOOK);
  expect(() => mesh.findPath([0, NaN, 0], WEST)).toThrow("a path's start");
  expect(() => mesh.findPath(WEST, WEST, { maxNodes: 1.5 })).toThrow("maxNodes must be a whole number");
  expect(() => mesh.randomPoint(7)).toThrow("rng must be a function");
});
