import { expect, test } from "bun:test";
import { createEmptyEditorDocument } from "../../entries/scene.js";
import { biomes } from "../../world/environment/biomes.js";
import { defineGame } from "../defineGame.js";
import { defineScene } from "./defineScene.js";
import { SOIL_KIND } from "./soilPatches.js";

const volumes = [
  { id: "field", kind: SOIL_KIND, shape: "box", position: [0, 9, 0], size: [20, 1, 4], rotationY: Math.PI / 2 },
  { id: "yard", kind: SOIL_KIND, shape: "cylinder", position: [100, 0, 0], size: [10, 1, 10] },
  { id: "gate", kind: "trigger", shape: "box", position: [50, 0, 0], size: [9, 9, 9] },
];

test.each([
  ["a flat world", undefined],
  ["biomes", biomes({ biomes: [{ id: "meadow" }] })],
])("in %s, the ground is brown under soil volumes and green elsewhere", (_name, world) => {
  const sceneOf = (volumes) => defineScene({ ...createEmptyEditorDocument(), volumes });
  const game = defineGame({ name: "farm", world, scene: sceneOf(volumes) });
  const isBrownIn =
    ({ world }) =>
    ([x, z]) => {
      const [red, green] = world.parts.find(({ kind }) => kind === "terrain").colorAt(x, z, 0, 0);
      return red > green;
    };
  // The field is turned, so its length lies along Z.
  expect(
    [
      [0, 9],
      [1.9, -9],
      [104, 0],
    ].map(isBrownIn(game)),
  ).toEqual([true, true, true]);
  expect(
    [
      [9, 0],
      [0, 12],
      [104.5, 4.5],
      [50, 0],
    ].map(isBrownIn(game)),
  ).toEqual([false, false, false, false]);
  const fallow = defineGame({ ...game, scene: game.scene.withDocument(sceneOf(volumes.slice(1)).document) });
  expect(
    [
      [0, 9],
      [104, 0],
    ].map(isBrownIn(fallow)),
  ).toEqual([false, true]);
});
