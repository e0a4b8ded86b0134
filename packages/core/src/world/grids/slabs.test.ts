import { describe, expect, test } from "bun:test";
import { heightfield } from "../worldFeature.js";
import { near, playIn, trianglesOf, WALKERS } from "./grids.fixture.js";
import { plots } from "./plots.js";
import { tilemap } from "./tilemap.js";

const hall = tilemap({
  map: `
    ######
    #S.=.#
    #. ###
  `,
  legend: { S: { id: "start" }, "=": { id: "step", height: 0.3 } },
});
const farm = plots({ columns: 3, rows: 2, plotSize: { w: 10, d: 6 }, pathWidth: 2 });

test("a tilemap is centred, with its first row at -Z", () => {
  expect(hall.bounds).toEqual({ w: 12, d: 6 });
  expect(hall.tilesOf("start")).toEqual([{ id: "start", column: 1, row: 1, position: [-3, 0, 0] }]);
  const ids = [-2, 0, 2, 4].map((z) => hall.tileAt(-1, z)?.id);
  expect(ids).toEqual(["wall", "floor", "floor", undefined]);
  expect([-3, 1, 5, 6].map((x) => hall.groundHeightAt(x, 0))).toEqual([0, 0.3, 2.5, 2.5]);
  expect(tilemap({ map: ["##", "##"], tileSize: 3 }).solidsNear(-9, -9, 9, 9)).toMatchObject([{ size: [6, 2.5, 6] }]);
});

test("plots are found by place, and paths belong to none", () => {
  expect(farm.bounds).toEqual({ w: 38, d: 18 });
  expect(farm.plots[5]).toEqual({ id: "2,1", column: 2, row: 1, position: [12, 0.15, 4], size: { w: 10, d: 6 } });
  for (const plot of farm.plots) expect(farm.plotAt(plot.position[0] + 4.9, plot.position[2] - 2.9)).toBe(plot);
  for (const x of [6, -18, 18, 24, Number.NaN]) expect(farm.plotAt(x, 4)).toBeNull();
  expect([farm.plotAt(0, 0), farm.groundHeightAt(0, 0), farm.groundHeightAt(0, 4)]).toEqual([null, 0, 0.15]);
});

test.each([hall, farm])("$kind is drawn facing out, at the height of its ground", (world) => {
  const triangles = trianglesOf(world.mesh());
  expect(triangles.map(({ wound }) => wound)).toEqual(triangles.map(({ normal }) => normal));
  const tops = triangles.filter(({ normal }) => normal[1] === 1);
  expect(tops.length).toBe(world === hall ? 2 * 18 : 2 * 35);
  for (const { middle } of tops) expect(middle[1]).toBeCloseTo(world.groundHeightAt(middle[0], middle[2]), 5);
});

describe.each(WALKERS)("%s", (_, physics) => {
  test("a walker crosses a step and stops at a wall, which a ray names", () => {
    const { ctx, play } = playIn(hall, [-3, 0, 0], { physics });
    expect(play(0.8, "moveForward")[1]).toBeCloseTo(0.3, 1);
    expect(play(2, "moveForward")).toEqual(near([3.65, 0, 0]));
    const hit = ctx.scene.object.raycast({ origin: [-3, 1, 0], direction: [1, 0, 0], maxDistance: 20 });
    expect(hit).toMatchObject({ catalogId: "wall", distance: 7 });
  });

  test("a walker steps onto a low plot and is stopped by a high one", () => {
    expect(playIn(farm, [-6, 0, 4], { physics }).play(1, "moveForward")[1]).toBeCloseTo(0.15, 1);
    const terrace = plots({ columns: 1, rows: 1, height: 2 });
    expect(playIn(terrace, [-8, 0, 0], { physics }).play(1, "moveForward")).toEqual(near([-6.35, 0, 0]));
  });
});

test.each([
  [() => tilemap({ map: "###\n##" }), "tilemap: map is ragged: row 2 has 2 cells"],
  [() => tilemap({ map: "#x" }), 'row 1, column 2 is "x", which the legend lacks'],
  [() => tilemap({}), "tilemap: map must be a list"],
  [() => tilemap({ map: [[0]] }), "tilemap: a row must be a string"],
  [() => tilemap({ map: [""] }), "not 0 by 1"],
  [() => tilemap({ map: ".".repeat(257) }), "not 257 by 1"],
  [() => tilemap({ map: "#", tileSize: -1 }), "tileSize"],
  [() => tilemap({ map: "#", legend: { ab: {} } }), "one character"],
  [() => tilemap({ map: "#", legend: { "#": { height: -1 } } }), 'legend["#"].height'],
  [() => tilemap({ map: "#", legend: { "#": { colour: "#fff" } } }), 'The nearest is "color"'],
  [() => hall.tilesOf("exit"), 'no tile "exit"'],
  [() => plots({ columns: 0 }), "plots: columns"],
  [() => plots({ plotSize: { w: 4, d: -1 } }), "plots: plotSize.d"],
  [() => plots({ pathWidth: -1 }), "plots: pathWidth"],
  [() => plots({ colors: { path: "tan" } }), "plots: colors.path"],
])("refusal %#", (make, message) => expect(make).toThrow(message));

test("a heightfield's own function is given a place and nothing more", () => {
  const world = heightfield({ bounds: { w: 9, d: 9 }, heightAt: (_x, _z, level = 3) => level });
  expect(world.groundHeightAt(0, 0, 7)).toBe(3);
});
