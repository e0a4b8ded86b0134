import { expect, test } from "bun:test";
import { terrainColors } from "../../entries/ground.js";

const even = { sweeps: { dry: [1, 1, 1], wet: [1, 1, 1] } };
const colors = { low: "#ff0000", high: "#00ff00", steep: "#0000ff" };
const near = (values) => values.map((value) => expect.closeTo(value, 6));

test("valleys, hilltops and cliffs each have their colour, about the base height", () => {
  const colorAt = terrainColors({ colors, detail: even }, "seed", 100, 10);
  expect([colorAt(3, 4, 90, 0), colorAt(3, 4, 110, 0), colorAt(3, 4, 90, 2)]).toEqual([
    near([1, 0, 0]),
    near([0, 1, 0]),
    near([0, 0, 1]),
  ]);
});

test("a region covers its radius, and nothing beyond its falloff", () => {
  const region = { center: [50, 0], radius: 4, falloff: 2, colors: { low: "#ffffff" } };
  const colorAt = terrainColors({ colors, detail: even, materialRegions: [region] });
  expect([colorAt(54, 0, -8, 0), colorAt(56, 0, -8, 0)]).toEqual([near([1, 1, 1]), near([1, 0, 0])]);
});
