import { expect, test } from "bun:test";
import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { createHeadlessRunner, DEFAULT_WALK_CODES } from "@jgengine/core";
import { defineScene } from "@jgengine/core/scene";
import { importAssets } from "../folder/importAssets.js";
import { folderOf, triangle } from "../folders.fixture.js";
import { buildCatalog, validateImportSpec } from "../index.js";

const FACES = [..."021123456576014154263367042246135375"].map(Number);
const CUBE = Float32Array.from(FACES.flatMap((corner) => [corner & 1, (corner >> 1) & 1, corner >> 2]));
const block = (name, translation, scale) => ({ mesh: 0, name, translation, scale });
/** In centimetres, and facing +X. */
const GATE = triangle({
  arrays: [["VEC3", CUBE]],
  primitive: { attributes: { POSITION: 1 } },
  scenes: [{ nodes: [0, 1, 2, 3] }],
  nodes: [
    block("left", [0, 0, 0], [100, 300, 100]),
    block("right", [0, 0, 300], [100, 300, 100]),
    block("lintel", [0, 300, 0], [100, 100, 400]),
    block("door", [0, 0, 100], [100, 300, 200]),
  ],
});
const specOf = (rule) => JSON.stringify({ rules: [{ match: "**", ...rule }] });
const space = { units: "cm", facing: "+x", anchor: "base" };
const importGate = (boxes) => importAssets(folderOf({ "gate.gltf": GATE, "import.json": specOf({ space, boxes }) }));

test("fitted boxes are solid inside, leave out the nodes that are named, and are as the model is drawn", async () => {
  expect((await importGate("fit")).entries[0].boxes).toEqual([{ min: [-2, 0, -0.5], max: [2, 4, 0.5] }]);
  expect((await importGate({ skipNodes: ["door"] })).entries[0].boxes).toEqual([
    { min: [1, 0, -0.5], max: [2, 4, 0.5] },
    { min: [-2, 0, -0.5], max: [-1, 4, 0.5] },
    { min: [-1, 3, -0.5], max: [1, 4, 0.5] },
  ]);
});

test("ledges that are low enough are cut into steps of a cell, and a wall is not", async () => {
  const nodes = [
    block("low", [0, 0, 0], [4, 0.5, 0.5]),
    block("mid", [0, 0, 0.5], [4, 1, 0.5]),
    block("wall", [0, 0, 1], [4, 3, 0.25]),
  ];
  const files = { "a.gltf": JSON.stringify({ ...JSON.parse(GATE), scenes: [{ nodes: [0, 1, 2] }], nodes }) };
  const [{ boxes }] = (await importAssets(folderOf({ ...files, "import.json": specOf({ boxes: { maxLedge: 0.5 } }) })))
    .entries;
  const topAt = (z) =>
    Math.max(
      ...boxes
        .filter(({ min, max }) => min[0] < 2.1 && max[0] > 2.1 && min[2] < z && max[2] > z)
        .map(({ max }) => max[1]),
    );
  expect([0.1, 0.35, 0.6, 0.85, 1.1].map(topAt)).toEqual([0.25, 0.5, 0.75, 1, 3]);
});

test("listed boxes are taken as they are, and a node that the model lacks is named", async () => {
  const boxes = [{ min: [0, 0, 0], max: [1, 2, 3] }];
  expect((await importGate(boxes)).entries[0].boxes).toEqual(boxes);
  expect((await importGate({ skipNodes: ["dor"] })).problems).toMatchObject([
    { path: "gate.gltf", reason: "bad-fit", message: expect.stringContaining('"dor", but its nodes are left') },
  ]);
});

test.each([
  [true, '"fit"'],
  [[], "1 to 256"],
  [[{ min: [0, 0, 0] }], "boxes[0] must be"],
  [[{ min: [0, 2, 0], max: [1, 1, 1] }], "boxes[0].max[1]"],
  [{ cellSize: 0 }, "boxes.cellSize"],
  [{ skipNode: [] }, '"skipNodes"'],
])("the boxes %j are refused with their line", (boxes, cause) => {
  expect(validateImportSpec(specOf({ boxes }))).toEqual([{ line: 1, message: expect.stringContaining(cause) }]);
});

const MODELS = process.env.JGENGINE_MODELS ?? join(import.meta.dir, "../../../../../shared/models");
if (!existsSync(MODELS))
  console.log("The dungeon models are absent (set JGENGINE_MODELS), so only a made-up gate is fitted.");
else {
  test("a player walks through the dungeon's doorway once its door is left out, and not through its jamb", async () => {
    async function passes(boxes, x) {
      const folder = folderOf({ "import.json": specOf({ boxes }) });
      copyFileSync(join(MODELS, "wall_doorway.glb"), join(folder, "doorway.glb"));
      const { ctx, step, userId } = createHeadlessRunner({
        definition: {
          name: "dungeon",
          input: DEFAULT_WALK_CODES,
          assets: buildCatalog({ entries: (await importAssets(folder)).entries }),
          scene: defineScene({ version: 1, objects: [{ id: "a", catalogId: "doorway", position: [x, 0, 3] }] }),
        },
      });
      ctx.scene.entity.spawn("hero", { id: userId, role: "player" });
      for (let tick = 0; tick < 40; tick++) step(1 / 20, { held: ["moveForward"] });
      return ctx.scene.entity.get(userId).position[2] > 4;
    }
    const open = { skipNodes: ["wall_doorway_door"] };
    expect([await passes("fit", 0), await passes(open, 0), await passes(open, 1.5)]).toEqual([false, true, false]);
  });
}
