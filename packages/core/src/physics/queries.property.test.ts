import { expect, test } from "bun:test";
import { IDENTITY, invertQuat, quatAbout, rotate } from "../math/quat.js";
import { add, addScaled, cross, dot, lengthOf, normalize, scale, subtract } from "../math/vec3.js";
import { BALL, box, CUBE, DOWN, flatMesh } from "../testing/physics/physicsTrial.js";
import { BoundsTree } from "./geometry/boundsTree.js";
import { convexOf, gapAlong, movedTo, pointAt, sphereAt } from "./geometry/convex.js";
import { separation } from "./geometry/separation.js";
import { castRay, sweep } from "./geometry/sweep.js";
import { dice, openTrial } from "./scenes.fixture.js";

const SCALE = Number(process.env.JGENGINE_PHYSICS_SCALE ?? 1);

function eachSeed(count, check) {
  for (let seed = 0; seed < count * SCALE; seed++) {
    try {
      check(dice(seed));
    } catch (cause) {
      throw new Error(`Seed ${seed}: ${cause.message}`, { cause });
    }
  }
}

/** The greatest gap along any axis that could part two hulls: between corners, off edges, and across two edges. */
function bruteGap(a, b) {
  const edges = ({ points }) => points.flatMap((p, i) => points.slice(0, i).map((q) => subtract(p, q)));
  const all = [...edges(a), ...edges(b)];
  const spans = a.points.flatMap((p) => b.points.map((q) => subtract(add(a.at, p), add(b.at, q))));
  const axes = [[0, 1, 0], [1, 0, 0], ...spans];
  for (const [i, edge] of all.entries()) {
    for (const span of spans) axes.push(cross(edge, cross(span, edge)));
    for (const other of all.slice(0, i)) axes.push(cross(edge, other));
  }
  let best = -Infinity;
  for (const axis of axes.filter((found) => lengthOf(found) > 1e-12).map(normalize)) {
    best = Math.max(best, gapAlong(a, b, axis), gapAlong(a, b, scale(axis, -1)));
  }
  return best;
}

const placed = (d, within) => convexOf(d.shape(), d.vector(within), d.rotation());

test("the gap between two shapes is that of the best separating axis, apart or overlapping", () => {
  eachSeed(200, (d) => {
    const [a, b] = [placed(d, 1), placed(d, 0.5)];
    const { gap, normal, point } = separation(a, b);
    expect(gap).toBeCloseTo(bruteGap(a, b), 7);
    expect(gapAlong(a, b, normal)).toBeCloseTo(gap, 7);
    expect(separation(sphereAt(point, 0), b).gap).toBeCloseTo(0, 6);
  });
});

test("a sweep stops at the first touch, and misses only if no point of its path overlaps", () => {
  let hits = 0;
  eachSeed(400, (d) => {
    const b = placed(d, 0.5);
    const direction = d.direction();
    const a = convexOf(d.shape(), addScaled(d.vector(1), direction, -5), d.rotation());
    const hit = sweep(a, b, direction, 10);
    const at = (distance) => movedTo(a, addScaled(a.at, direction, distance));
    for (let i = 0; i <= 20; i++)
      expect(separation(at(((hit?.distance ?? 10) * i) / 20), b).gap).toBeGreaterThan(-2e-7);
    if (!hit) return;
    hits++;
    expect(gapAlong(at(hit.distance), b, hit.normal)).toBeCloseTo(0, 5);
    expect(separation(sphereAt(hit.point, 0), at(hit.distance)).gap).toBeCloseTo(0, 6);
    expect(dot(hit.normal, direction)).toBeLessThan(0);
  });
  expect(hits).toBeGreaterThan(200);
});

test("rays agree with the closed forms for a sphere and a turned box, however large", () => {
  eachSeed(300, (d) => {
    const [direction, rotation, size] = [d.direction(), d.rotation(), d.between(0.5, 2) ** 9];
    const origin = scale(addScaled(add(d.vector(1), [0.011, 0.023, 0.037]), direction, -5), size);
    const along = -dot(origin, direction);
    const inside = size * size - dot(origin, origin) + along * along;
    const onSphere = castRay(origin, sphereAt([0, 0, 0], size), direction, 1e9);
    expect(onSphere?.distance ?? -1).toBeCloseTo(inside > 0 ? along - Math.sqrt(inside) : -1, 6);
    const [from, way] = [origin, direction].map((vector) => rotate(invertQuat(rotation), vector));
    const slabs = from.map((start, i) => [(-size - start) / way[i], (size - start) / way[i]].sort((x, y) => x - y));
    const enter = Math.max(...slabs.map(([first]) => first));
    const onBox = castRay(origin, convexOf(box(size, size, size), [0, 0, 0], rotation), direction, 1e9);
    expect(onBox?.distance ?? -1).toBeCloseTo(enter < Math.min(...slabs.map(([, last]) => last)) ? enter : -1, 6);
  });
});

test("a turned mesh and a heightfield give what all their triangles do, one by one", () => {
  eachSeed(12, (d) => {
    const { vertices, indices } = flatMesh(6);
    const heights = Array.from({ length: 49 }, () => d.between(-1, 1));
    const bumpy = vertices.map((value, i) => (i % 3 === 1 ? heights[(i - 1) / 3] : value));
    const [at, rotation] = [d.vector(1), d.rotation()];
    const triangles = Array.from({ length: 72 }, (_, i) => {
      const points = pointAt(indices, i).map((index) => rotate(rotation, pointAt(bumpy, index)));
      return { at, points, radius: 0, half: null };
    });
    const [mesh, field] = [openTrial(), openTrial()];
    mesh.fix({ kind: "trimesh", vertices: bumpy, indices }, at, { rotation });
    field.fix({ kind: "heightfield", rows: 7, columns: 7, heights, width: 6, depth: 6 }, at, { rotation });
    for (let i = 0; i < 8; i++) {
      const [direction, shape, near] = [d.direction(), d.shape(), d.vector(2)];
      const origin = addScaled(near, direction, -10);
      const first = (cast) => Math.min(99, ...triangles.map((triangle) => cast(triangle)?.distance ?? 99));
      const ray = first((triangle) => castRay(origin, triangle, direction, 20));
      const swept = first((triangle) => sweep(convexOf(shape, origin, IDENTITY), triangle, direction, 20));
      const overlaps = triangles.some((triangle) => separation(convexOf(shape, near, IDENTITY), triangle).gap < -1e-7);
      for (const { backend } of [mesh, field]) {
        expect(backend.raycast({ origin, direction, maxDistance: 20 })?.distance ?? 99).toBeCloseTo(ray, 6);
        expect(backend.shapecast({ shape, position: origin, direction, maxDistance: 20 })?.distance ?? 99).toBeCloseTo(
          swept,
          6,
        );
        expect(backend.overlap({ shape, position: near }).length > 0).toBe(overlaps);
      }
    }
  });
});

test("among bodies that come, move and go, the first hit is that of brute force", () => {
  eachSeed(4, (d) => {
    const trial = openTrial();
    const bodies = new Map();
    for (let i = 0; i < 200; i++) {
      const [shape, position, rotation] = [d.shape(), d.vector(6), d.rotation()];
      bodies.set(trial.fix(shape, position, { rotation }), convexOf(shape, position, rotation));
      const [other, to] = [Math.ceil(d.between(1, i + 1)), d.vector(6)];
      if (i % 3 === 0 && trial.backend.removeBody(other)) bodies.delete(other);
      else if (trial.backend.setMotion(other, { position: to })) bodies.set(other, movedTo(bodies.get(other), to));
      if (i % 8 > 0) continue;
      const [origin, direction] = [d.vector(6), d.direction()];
      const distances = [...bodies.values()].map((body) => castRay(origin, body, direction, 20)?.distance ?? 99);
      const hit = trial.backend.raycast({ origin, direction, maxDistance: 20 });
      expect(hit?.distance ?? 99).toBeCloseTo(Math.min(99, ...distances), 6);
    }
  });
});

test("a search among 4,096 bounds that were added in a row looks at a few dozen", () => {
  const tree = new BoundsTree();
  for (let i = 0; i < 4096; i++) tree.add(i, [i % 64, 0, i >> 6, (i % 64) + 0.5, 1, (i >> 6) + 0.5]);
  let looks = 0;
  const { within } = tree;
  tree.within = (...given) => within.apply(tree, ++looks && given);
  const found = [];
  tree.within([20, 0, 30, 20.2, 1, 30.2], (item) => found.push(item));
  expect(found).toEqual([30 * 64 + 20]);
  expect(looks).toBeLessThan(100);
});

const CAPSULE = { kind: "capsule", radius: 0.25, halfHeight: 0.25 };

test.each([0, 1e-12, -1e-12, -1e-3])(
  "a shape %p m over a slope of tiles or triangles slides across the seams",
  (gap) => {
    for (const rotation of [IDENTITY, quatAbout(normalize([1, 0, 2]), 0.4)]) {
      const [mesh, tiles] = [openTrial(), openTrial()];
      mesh.fix(flatMesh(6), [0, 0, 0], { rotation });
      for (let i = 0; i < 36; i++)
        tiles.fix(CUBE, rotate(rotation, [(i % 6) - 2.5, -0.5, Math.floor(i / 6) - 2.5]), { rotation });
      for (const { backend } of [mesh, tiles]) {
        for (const shape of [BALL, CUBE, CAPSULE]) {
          for (const way of [
            [1, 0, 0],
            [1, 0, 1],
            [1, 0, 0.3],
          ]) {
            const [position, direction] = [[-2, 0.5 + gap, -2], way].map((vector) => rotate(rotation, vector));
            expect(backend.shapecast({ shape, position, rotation, direction, maxDistance: 4 })).toBeNull();
          }
          const [position, direction] = [[0, 2, 0], DOWN].map((vector) => rotate(rotation, vector));
          const landing = backend.shapecast({ shape, position, rotation, direction, maxDistance: 4 });
          const ray = backend.raycast({ origin: position, direction, maxDistance: 4 });
          expect([landing.distance, ray.distance]).toEqual([expect.closeTo(1.5, 8), expect.closeTo(2, 8)]);
          for (const { normal } of [landing, ray]) expect(dot(normal, direction)).toBeCloseTo(-1, 8);
        }
      }
    }
  },
);

test("a tie goes to the same place, whichever body was added first", () => {
  const winner = (xs) => {
    const trial = openTrial();
    for (const x of xs) trial.fix(CUBE, [x, 0, 0]);
    return trial.of(trial.backend.raycast({ origin: [0, 3, 0], direction: DOWN, maxDistance: Infinity }).body).position;
  };
  expect(winner([-0.5, 0.5])).toEqual(winner([0.5, -0.5]));
});
