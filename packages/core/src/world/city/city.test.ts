import { expect, test } from "bun:test";
import { raceTrack } from "../../gameplay/race/raceTrack.js";
import { seededRng } from "../../math/rng.js";
import { generateCity } from "./generateCity.js";
import { generateStreets, streetHeightAt } from "./generateStreets.js";
import { extractCircuitRoute } from "./raceCircuit.js";
import { streetSurfaces } from "./streetSurfaces.js";

// These measures are the test's own, so that they do not share a fault with the generator's.
const gap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const side = (a, b, p) => (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]);
const cross = ([a, b], [c, d]) => side(a, b, c) * side(a, b, d) < -1e-9 && side(c, d, a) * side(c, d, b) < -1e-9;
function gapToLine(p, [a, b]) {
  const t = Math.max(0, Math.min(1, ((p[0] - a[0]) * (b[0] - a[0]) + (p[1] - a[1]) * (b[1] - a[1])) / gap(a, b) ** 2));
  return gap(p, [a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1])]);
}
function outline({ center: [x, z], rotationY, footprint: { w, d } }) {
  const [s, c] = [Math.sin(rotationY), Math.cos(rotationY)];
  return [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([u, v]) => [x + (u * w * c + v * d * s) / 2, z + (v * d * c - u * w * s) / 2]);
}
const edgesOf = (points) => points.map((point, i) => [point, points[(i + 1) % points.length]]);
const isIn = (points, p) => edgesOf(points).every(([a, b]) => side(a, b, p) > 1e-6);
const lineOf = ({ junctions }, { from, to }) => [junctions[from].position, junctions[to].position];
const plan = ([x, , z]) => [x, z];

/** Rules from all over their ranges, for a small city. */
function rulesOf(seed) {
  const rng = seededRng(seed);
  const dial = () => [0, 1, rng()][Math.floor(3 * rng())];
  const blockSize = 50 + 30 * dial();
  const [w, d] = [0, 1].map(() => blockSize * (2 + Math.floor(3 * rng())));
  const dials = { winding: dial(), compactness: dial(), residentialBranches: dial(), outline: dial() };
  const widths = { streetWidth: 4 + 6 * dial(), sidewalkWidth: 5 * dial(), arterialEvery: 1 + Math.floor(4 * rng()) };
  return {
    seed,
    blockSize,
    size: { w, d },
    ...dials,
    ...widths,
    elevation: 40 * dial(),
    race: { lapLength: 200 + 600 * rng() },
  };
}

function faultsOf({ network, lots, race, vehicles }) {
  const { junctions, streets, blocks, rules } = network;
  const faults = new Set();
  const check = (holds, fault) => holds || faults.add(fault);
  const reached = new Set([0]);
  for (const at of reached) for (const { toward } of junctions[at].arms) reached.add(toward);
  check(reached.size === junctions.length, "a junction is cut off");
  check(junctions.length - streets.length + blocks.length === 1, "the blocks do not satisfy Euler's formula");
  const lines = streets.map((street) => lineOf(network, street));
  for (const [index, [a, b]] of lines.entries()) {
    check(!lines.some((other) => cross([a, b], other)), "streets cross");
    const reaches = junctions.flatMap(({ arms }) => arms.filter(({ street }) => street === index));
    check(reaches[0].reach + reaches[1].reach < gap(a, b), "junctions overlap");
    const rise = streetHeightAt(network, ...a) - streetHeightAt(network, ...b);
    check(Math.abs(rise) <= rules.maxGrade * gap(a, b), "a street is too steep");
  }

  const outlines = lots.map(outline);
  check(lots.length > 0, "there are no lots");
  for (const [index, points] of outlines.entries()) {
    const edges = edgesOf(points);
    for (const [at, line] of lines.entries()) {
      if (gapToLine(lots[index].center, line) > 35) continue;
      const gaps = [
        ...points.map((p) => gapToLine(p, line)),
        ...line.flatMap((p) => edges.map((edge) => gapToLine(p, edge))),
      ];
      check(
        Math.min(...gaps) >= streets[at].width / 2 + rules.sidewalkWidth && !edges.some((edge) => cross(edge, line)),
        "a lot is on a road",
      );
    }
    for (const [at, other] of outlines.entries()) {
      if (at === index || gap(lots[at].center, lots[index].center) > 35) continue;
      check(
        !other.some((p) => isIn(points, p)) &&
          !edgesOf(other).some((theirs) => edges.some((edge) => cross(edge, theirs))),
        "lots overlap",
      );
    }
  }

  const ring = race.junctions;
  check(new Set(ring).size === ring.length && `${race.path[0]}` === `${race.path.at(-1)}`, "the lap is no ring");
  for (const [at, index] of race.streets.entries()) {
    check(
      `${[streets[index].from, streets[index].to].sort()}` === `${[ring.at(at - 1), ring[at]].sort()}`,
      "the lap leaves its streets",
    );
  }
  check(
    Math.abs(race.length - race.streets.reduce((sum, index) => sum + gap(...lines[index]), 0)) < 1e-6,
    "the lap's length is wrong",
  );
  check(
    race.seals.length === ring.reduce((sum, at) => sum + junctions[at].arms.length - 2, 0),
    "a side street is open",
  );
  const isOnLap = ({ position }) =>
    race.streets.some((index) => gapToLine(plan(position), lines[index]) < streets[index].width / 2);
  check(
    race.grid.every(isOnLap) && !vehicles.some(isOnLap) && !race.seals.some(isOnLap),
    "something is misplaced on the lap",
  );
  return [...faults];
}

test("over 200 seeds, streets connect, lots avoid roads and each other, and circuits close", () => {
  const faults = Array.from({ length: 200 }, (_, seed) =>
    faultsOf(generateCity(rulesOf(seed))).map((fault) => `${seed}: ${fault}`),
  );
  expect(faults.flat()).toEqual([]);
});

test.each([1, 2, 3, 4, 5, 6])(
  "the road of seed %d is one welded sheet, with a hole for each block, that keeps to the ground",
  (seed) => {
    const network = generateStreets({
      seed,
      winding: 1,
      size: { w: 240, d: 240 },
      compactness: 0.3,
      residentialBranches: 1,
    });
    const { road, pavement, markings } = streetSurfaces(network);
    const edges = new Set();
    for (let at = 0; at < road.indices.length; at += 3)
      for (const edge of edgesOf(road.indices.slice(at, at + 3))) edges.add(`${edge}`);
    // Triangles that face up and do not fold over each other never run along an edge the same way.
    expect(edges.size).toBe(road.indices.length);
    const sides = new Set([...edges].map((edge) => `${edge.split(",").sort()}`));
    expect(road.vertices.length / 3 - sides.size + road.indices.length / 3).toBe(1 - network.blocks.length);
    for (const { vertices, indices } of [road, pavement, markings]) {
      const middleOf = (at) =>
        [0, 1, 2].map((axis) => (vertices[3 * indices[at] + axis] + vertices[3 * indices[at + 1] + axis]) / 2);
      const errors = indices
        .slice(1)
        .map((_, at) => middleOf(at - (at % 3)))
        .map(([x, y, z]) => Math.abs(y - streetHeightAt(network, x, z)));
      expect(Math.max(...errors)).toBeWithin(1e-9, 0.02);
    }
  },
);

test("each dial has its effect", () => {
  const city = (rules) => generateCity({ seed: 1, size: { w: 400, d: 400 }, ...rules });
  const grid = city({
    winding: 0,
    compactness: 1,
    outline: 0,
    elevation: 0,
    parkedCars: 0,
    signals: false,
    floorRange: [3, 3],
  });
  expect(grid.network.blocks.map(({ area }) => Math.round(area))).toEqual(Array(25).fill(6400));
  expect([grid.vehicles, grid.signals, grid.race]).toEqual([[], [], null]);
  expect(new Set(grid.buildings.map(({ floors, baseY }) => `${floors} ${baseY + 0}`))).toEqual(new Set(["3 0"]));
  expect(city({ compactness: 1, outline: 1 }).network.blocks).toHaveLength(21);
  const deadEnds = (residentialBranches) => city({ compactness: 0, residentialBranches }).network.junctions.length;
  expect(deadEnds(1)).toBeGreaterThan(deadEnds(0));
  const busy = city({ parkedCars: 1, building: { style: "neon" } });
  expect([new Set(busy.signals.map(({ kind }) => kind)).size, busy.buildings[0].style]).toEqual([2, "neon"]);
  expect(busy.vehicles.length).toBeGreaterThan(3 * city().vehicles.length);
  expect(city({ seed: 2 }).network.junctions).not.toEqual(city().network.junctions);
});

test("a circuit is about as long as was asked, turns once round, and makes a race track", () => {
  const network = generateStreets({ winding: 0, compactness: 1, outline: 0 });
  for (const lapLength of [320, 800, 1600]) {
    const route = extractCircuitRoute(network, { lapLength, arterial: 0, gridSize: 20, sectors: 4 });
    expect([route.length, route.sectors[3].from, route.grid.length]).toEqual([
      expect.closeTo(lapLength),
      expect.closeTo(0.75 * lapLength),
      20,
    ]);
    expect(Math.abs(route.corners.reduce((sum, { turn }) => sum + turn, 0))).toBeCloseTo(2 * Math.PI);
    expect(raceTrack({ checkpoints: route.checkpoints, laps: 3 }).checkpoints.at(-1).center).toEqual(
      route.start.position,
    );
  }
  const { streets } = extractCircuitRoute(network, { arterial: 1 });
  expect(new Set(streets.map((index) => network.streets[index].class))).toEqual(new Set(["arterial"]));
});

test.each([
  [{ size: { w: 1501, d: 200 } }, "size.w must be a finite number from 160 to 1500"],
  [{ blockSize: -80 }, "blockSize"],
  [{ streetWidth: 30 }, "streetWidth must be a finite number from 4 to 16"],
  [{ floorRange: [5, 2] }, "floorRange[1]"],
  [{ race: { lapLenght: 5 } }, 'The nearest is "lapLength"'],
  [{ parkedCar: 1 }, 'The nearest is "parkedCars"'],
])("%j is refused by name", (rules, message) => {
  expect(() => generateCity(rules)).toThrow(message);
});
