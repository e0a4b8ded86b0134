import { expect, test } from "bun:test";
import { generateAsset, generatedAssetRef, listAssetGenerators, registerAssetGenerator } from "./assetGenerator.js";
import { partsBounds } from "./generatedParts.js";

test.each(listAssetGenerators())("a %s follows its seed, and stands on the ground", (id) => {
  expect(generateAsset(id, { seed: 7 })).toEqual(generateAsset(id, { seed: 7 }));
  expect(generateAsset(id, { seed: 7 })).not.toEqual(generateAsset(id, { seed: 8 }));
  const { minY, maxY } = generatedAssetRef(id).dims;
  expect(minY).toBeWithin(-0.2, 0.001);
  expect(maxY).toBeWithin(0.5, 5);
});

test("bounds take in a part's turn, about X last", () => {
  const plank = { shape: "box", size: [4, 2, 1], color: "#fff" };
  expect(partsBounds([plank])).toEqual({ min: [-2, 0, -0.5], max: [2, 2, 0.5] });
  const { max } = partsBounds([{ ...plank, position: [10, 0, 0], rotation: [Math.PI / 2, Math.PI / 2, 0] }]);
  expect(max).toEqual([10.5, 2, 1].map((side) => expect.closeTo(side)));
});

test("a game's generator gets its params, checked", () => {
  const generate = (_rng, { height }) => ({ parts: [{ shape: "box", size: [1, height, 1], color: "#fff" }] });
  registerAssetGenerator({ id: "test-post", params: { height: 2 }, generate });
  expect([undefined, 3].map((height) => generatedAssetRef("test-post", { params: { height } }).dims.maxY)).toEqual([
    2, 3,
  ]);
  expect(() => generateAsset("test-post", { params: { heigth: 3 } })).toThrow('The nearest is "height"');
  expect(() => generateAsset("test-post", { params: { height: "3" } })).toThrow("must be a finite number");
  expect(() => generateAsset("crate", { params: { color: "red" } })).toThrow("color must be a colour");
  expect(() => generateAsset("crate", { seed: {} })).toThrow("seed");
  expect(() => generateAsset("crates")).toThrow('must be one of "crate"');
});
