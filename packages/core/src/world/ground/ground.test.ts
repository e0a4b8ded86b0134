import { expect, test } from "bun:test";
import { seededRng } from "../../math/rng.js";
import { environment } from "../environment/environment.js";
import { pad } from "../environment/pad.js";
import { road } from "../environment/road.js";
import { terrain } from "../environment/terrain.js";
import { flat } from "../worldFeature.js";
import { GroundPaint } from "./groundPaint.js";
import { GroundTree } from "./groundTree.js";
import { CHUNK_CELLS, meshGround } from "./meshGround.js";
import { padPatches, roadPatches } from "./paving.js";

const FAR = 100_000;
const worked = environment({
  terrain: terrain({
    carve: [
      {
        path: [
          [-60, -3],
          [5, 2],
          [60, 30],
        ],
        width: 6,
        depth: 2,
      },
    ],
  }),
  pads: pad({ center: [30, -14], size: { w: 12, d: 8 }, rotationY: 0.4, height: 4 }),
});
const sourceOf = ({ groundHeightAt, bounds }) => ({ heightAt: groundHeightAt, bounds, colorAt: () => [0, 0, 0] });
const widthOf = (chunk) => CHUNK_CELLS * chunk.cellSize;
const localOf = (chunk, x, z) => [x - chunk.column * widthOf(chunk), z - chunk.row * widthOf(chunk)];
const holding = (chunks, x, z) => chunks.filter((c) => localOf(c, x, z).every((at) => at >= 0 && at < widthOf(c)));

function treeOf(world, options) {
  const live = new Set();
  const counts = { built: 0 };
  const build = (place) => {
    const chunk = meshGround(sourceOf(world), place);
    counts.built++;
    live.add(chunk);
    return chunk;
  };
  const tree = new GroundTree({
    viewDistance: 100,
    bounds: world.bounds,
    build,
    drop: (c) => live.delete(c),
    ...options,
  });
  function settle(at, tier = "low") {
    for (;;) {
      const before = counts.built;
      const shown = tree.update(at, at, tier);
      if (counts.built === before) return shown;
    }
  }
  return { tree, live, counts, settle };
}

/** The height and colour of each upward triangle of a mesh over a place, in the order that they are drawn. */
function hitsOn({ positions: p, colors, indices }, [x, z]) {
  const hits = [];
  for (let at = 0; at < indices.length; at += 3) {
    const a = 3 * indices[at];
    const b = 3 * indices[at + 1];
    const c = 3 * indices[at + 2];
    const area = (p[b + 2] - p[a + 2]) * (p[c] - p[a]) - (p[b] - p[a]) * (p[c + 2] - p[a + 2]);
    const u = ((z - p[a + 2]) * (p[c] - p[a]) - (x - p[a]) * (p[c + 2] - p[a + 2])) / area;
    const v = ((p[b + 2] - p[a + 2]) * (x - p[a]) - (p[b] - p[a]) * (z - p[a + 2])) / area;
    if (!(area > 1e-9 && u >= -1e-6 && v >= -1e-6 && u + v <= 1 + 1e-6)) continue;
    hits.push({ y: p[a + 1] + u * (p[b + 1] - p[a + 1]) + v * (p[c + 1] - p[a + 1]), red: colors[a] });
  }
  return hits;
}
const drawnAt = (chunk, x, z) => hitsOn(chunk, localOf(chunk, x, z))[0].y;

test.each([
  ["default terrain", environment({ terrain: terrain() }), [3, 4]],
  ["default terrain 100 km out", environment({ terrain: terrain() }), [FAR, -FAR]],
  ["a carved channel", worked, [5, 2]],
  ["the bank of a pad", worked, [24, -9]],
  ["a channel, with a cellSize", worked, [5, 2], { cellSize: 3 }],
])("within 8 m of the player, %s is drawn within 2 cm on the low tier", (_name, world, [x, z], options = {}) => {
  const shown = treeOf(world, options).settle([x, z]);
  const rng = seededRng("near");
  let worst = 0;
  for (let n = 0; n < 600; n++) {
    const [angle, far] = [7 * rng(), 8 * Math.sqrt(rng())];
    const at = [x + far * Math.sin(angle), z + far * Math.cos(angle)];
    worst = Math.max(worst, Math.abs(drawnAt(holding(shown, ...at)[0], ...at) - world.groundHeightAt(...at)));
  }
  expect(worst).toBeLessThan(0.02);
});

test("where levels meet, the higher chunk's skirt faces the lower and reaches it, and like chunks share their edge", () => {
  const shown = treeOf(worked).settle([5, 2]);
  let unlike = 0;
  for (const chunk of shown) {
    const width = widthOf(chunk);
    for (const share of [0.13, 0.52, 0.9]) {
      for (const [u, v, outX, outZ] of [
        [0, share, -1, 0],
        [1, share, 1, 0],
        [share, 0, 0, -1],
        [share, 1, 0, 1],
      ]) {
        const [x, z] = [(chunk.column + u) * width, (chunk.row + v) * width];
        const [other] = holding(shown, x + 1e-4 * outX, z + 1e-4 * outZ);
        if (!other) continue;
        const step = drawnAt(chunk, x, z) - drawnAt(other, x, z);
        if (other.cellSize === chunk.cellSize) expect(step).toBeCloseTo(0, 5);
        else unlike++;
        expect(step).toBeLessThan(chunk.skirtDepth);
      }
    }
  }
  expect(unlike).toBeGreaterThan(100);
  const { positions, indices, skirtDepth } = meshGround(sourceOf(flat()), { column: 0, row: 0, cellSize: 1 });
  const facing = { "0,-1": 0, "1,0": 0, "0,1": 0, "-1,0": 0 };
  for (let at = 6 * CHUNK_CELLS * CHUNK_CELLS; at < indices.length; at += 3) {
    const [a, b, c] = [...indices.subarray(at, at + 3)].map((i) => positions.subarray(3 * i, 3 * i + 3));
    const cross = (i, j) => (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]);
    const [x, z] = [cross(1, 2), cross(0, 1)];
    facing[[Math.sign(x) + 0, Math.sign(z) + 0]] += (x * (a[0] - 16) + z * (a[2] - 16)) / 32;
  }
  expect(Object.values(facing)).toEqual(Array(4).fill(32 * skirtDepth));
});

test("a traveller always has one layer of ground, built within the budget and freed behind", () => {
  const { tree, live, counts, settle } = treeOf(flat());
  settle([0, 0]);
  const atRest = live.size;
  for (let x = 0; x < 600; x += 2) {
    const before = counts.built;
    const shown = tree.update([x, 0], [x, 0], "low");
    expect(counts.built - before).toBeLessThanOrEqual(2);
    expect(
      [
        [x, 0],
        [x + 95, 3],
        [x - 60, 70],
      ].map((at) => holding(shown, ...at).length),
    ).toEqual([1, 1, 1]);
    expect(live.size).toBeLessThan(2 * atRest);
  }
  expect(holding(tree.update([FAR, FAR], [FAR, FAR], "low"), FAR, FAR)[0].cellSize).toBe(0.5);
  tree.clear();
  expect(live.size).toBe(0);
});

test("bounded ground ends at its bounds, and is still drawn from outside them", () => {
  const shown = treeOf(flat({ bounds: { w: 41, d: 10 } })).settle([60, 0]);
  const edges = [0, 2].map((axis) =>
    shown.flatMap((c) => [0, 1088].map((at) => c.positions[3 * at + axis] + (axis ? c.row : c.column) * widthOf(c))),
  );
  expect(edges.map((list) => [Math.min(...list), Math.max(...list)])).toEqual([
    [-20.5, 20.5],
    [-5, 5],
  ]);
});

function painted(patches, cellSize) {
  const paint = new GroundPaint();
  paint.add(patches);
  const chunk = meshGround(sourceOf(worked), { column: 0, row: 0, cellSize });
  return { chunk, mesh: paint.meshOn(chunk) };
}

test.each([1, 8])("a road lies in the very triangles of ground with %d m cells", (cellSize) => {
  const { chunk, mesh } = painted(
    roadPatches([
      road({
        path: [
          [2, -5],
          [9, 12],
          [28, 14],
        ],
      }),
    ]),
    cellSize,
  );
  for (let x = 9; x < 28; x += 0.37) {
    const hits = hitsOn(mesh, [x, 12.5]);
    expect(hits.length).toBeGreaterThan(1);
    for (const { y } of hits) expect(y).toBeCloseTo(drawnAt(chunk, x, 12.5), 4);
  }
  expect(hitsOn(mesh, [20, 25])).toEqual([]);
});

test("bends are filled, dashes stop at crossings, and pads cover roads", () => {
  const lane = (path, more) => road({ path, color: "#000", ...more });
  const roads = [
    lane([
      [0, 10],
      [50, 10],
      [50, 60],
    ]),
    lane(
      [
        [22, 0],
        [22, 40],
      ],
      { markings: false },
    ),
  ];
  const yard = pad({ center: [22, 35], size: { w: 9, d: 9 }, color: "#300" });
  const { mesh } = painted([...padPatches([yard]), ...roadPatches(roads)], 2);
  const redAt = (x, z) => hitsOn(mesh, [x, z]).at(-1)?.red;
  expect(redAt(7.5, 10)).toBeGreaterThan(0.9);
  expect([redAt(5, 10), redAt(22.5, 10), redAt(22, 22.5), redAt(22, 13.2), redAt(52, 8)]).toEqual([0, 0, 0, 0, 0]);
  expect(redAt(53, 7)).toBeUndefined();
  expect(redAt(22, 35)).toBeCloseTo(0.2);
});

test("colours follow height, slope, regions, soil and sweeps", () => {
  const still = { sweeps: { dry: [1, 1, 1], wet: [1, 1, 1] } };
  const colors = { low: "#f00", high: "#0f0", steep: "#00f" };
  const white = { low: "#fff", high: "#fff" };
  const materialRegions = [
    { center: [50, 0], radius: 5, colors: white },
    {
      path: [
        [0, 90],
        [80, 90],
      ],
      radius: 2,
      colors: white,
    },
  ];
  const { colorAt } = terrain({ colors, materialRegions, detail: still, baseHeight: 100 });
  expect([colorAt(0, 0, 92, 0), colorAt(0, 0, 108, 0), colorAt(0, 0, 92, 2)]).toEqual([
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ]);
  expect([colorAt(54, 0, 0, 0), colorAt(40, 91, 0, 0), colorAt(58, 0, 0, 0)]).toEqual([
    [1, 1, 1],
    [1, 1, 1],
    [1, 0, 0],
  ]);
  const shareOf = (look, matches) => {
    const { colorAt } = terrain({ colors: white, detail: still, ...look });
    return Array.from({ length: 2000 }, (_, n) => colorAt(7 * n, 3 * n, 0, 0)).filter(matches).length / 2000;
  };
  const bare = [0, 0.5, 1].map((amount) => shareOf({ soil: { amount, color: "#000" } }, ([red]) => red < 0.5));
  expect(bare).toEqual([0, expect.closeTo(0.5, 1), expect.closeTo(1, 1)]);
  const swept = { detail: { sweeps: { dry: [1, 0, 0], wet: [0, 0, 1] } } };
  expect(shareOf(swept, ([red, , blue]) => red > blue + 0.3)).toBeGreaterThan(0.1);
  expect(shareOf(swept, ([red, , blue]) => blue > red + 0.3)).toBeGreaterThan(0.1);
});

test.each([
  [{ material: "lava" }, "terrain: material"],
  [{ colors: { low: "green" } }, "terrain: colors.low"],
  [{ soil: { amount: 2 } }, "terrain: soil.amount"],
  [{ materialRegions: [{ radius: 3 }] }, "materialRegions[0] takes one of center and path"],
  [{ materialRegions: [{ center: [0, 0], radius: -1 }] }, "materialRegions[0].radius"],
  [{ detail: { sweeps: { dry: [1, 1] } } }, "detail.sweeps.dry"],
  [{ detail: { material: { maps: { color: "a.png" }, tint: 3 } } }, "detail.material.tint"],
  [{ detail: { material: {} } }, "detail.material.maps"],
])("terrain(%j) is refused by name", (config, name) => {
  expect(() => terrain(config)).toThrow(name);
});

test("level ground that is seen from high above is not split, so it takes few draw calls", () => {
  const sizesOf = (leastGap) => {
    const tree = new GroundTree({ viewDistance: 140, build: ({ cellSize }) => ({ error: 0, cellSize }), drop() {} });
    return new Set(tree.update([0, 0], [0, 0], "low", leastGap).map(({ cellSize }) => cellSize)).size;
  };
  expect([sizesOf(150), sizesOf(0) > 1]).toEqual([1, true]);
});

test("reshaping builds again the shown chunks that reach into a rectangle, and no others", () => {
  const dropped = [];
  const build = (place) => ({ error: 0, column: place.column, row: place.row });
  const tree = new GroundTree({ viewDistance: 40, cellSize: 1, build, drop: (chunk) => dropped.push(chunk) });
  const before = tree.update([0, 0], [0, 0], "high");
  // The normals of the chunk that starts at 32 depend on the heights at 31.
  tree.reshape(20, 5, 31.5, 10);
  const rebuilt = tree.update([0, 0], [0, 0], "high").filter((chunk) => !before.includes(chunk));
  expect(rebuilt.map(({ column, row }) => `${column},${row}`)).toEqual(["0,0", "1,0"]);
  tree.update([0, 0], [0, 0], "high");
  expect(dropped).toEqual(rebuilt);
});
