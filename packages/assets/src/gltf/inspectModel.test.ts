import { expect, test } from "bun:test";
import { SAMPLES, triangle } from "../folders.fixture.js";
import { inspectModel } from "./inspectModel.js";

const inspect = (file) => inspectModel(Buffer.from(file), () => Promise.reject(new Error("It asked for a file.")));
const cornersOf = async (file) =>
  Object.values((await inspect(file)).bounds)
    .flat()
    .map((at) => +at.toFixed(3) + 0);

test.each(["draco.glb", "meshopt.glb", "ktx2.glb"])("%s is measured", async (name) => {
  expect(await cornersOf(SAMPLES[name])).toEqual([-1, 0, 0, 1, 2, 0]);
});

test("meshopt is read under its ratified name", async () => {
  const renamed = SAMPLES["meshopt.glb"].toString("latin1").replaceAll("EXT_meshopt", "KHR_meshopt");
  expect(await cornersOf(Buffer.from(renamed, "latin1"))).toEqual([-1, 0, 0, 1, 2, 0]);
});

test("bounds follow the nodes of the default scene alone", async () => {
  const nodes = [
    { mesh: 0 },
    { children: [2], scale: [2, 2, 2] },
    { mesh: 0, translation: [1, 0, 0], rotation: [0, 1, 0, 0] },
  ];
  expect(await cornersOf(triangle({ nodes, scene: 1, scenes: [{ nodes: [0] }, { nodes: [1] }] }))).toEqual([
    0, 0, -6, 2, 4, 0,
  ]);
});

test("a skinned mesh goes by its joints, not by its node", async () => {
  const file = triangle({
    scenes: [{ nodes: [0, 1] }],
    nodes: [{ mesh: 0, skin: 0, scale: [100, 100, 100] }, { translation: [0, 5, 0] }],
    skins: [{ joints: [1], inverseBindMatrices: 3 }],
    primitive: { attributes: { POSITION: 0, JOINTS_0: 1, WEIGHTS_0: 2 } },
    arrays: [
      ["VEC4", new Uint16Array(12)],
      ["VEC4", Float32Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)],
      ["MAT4", Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1)],
    ],
  });
  expect(await cornersOf(file)).toEqual([0, 4, 0, 1, 6, 3]);
});

test("instances and resting morphs count", async () => {
  const file = triangle({
    extensionsUsed: ["EXT_mesh_gpu_instancing"],
    nodes: [{ mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 1 } } } }],
    primitive: { targets: [{ POSITION: 0 }] },
    mesh: { weights: [0.5] },
    arrays: [["VEC3", Float32Array.of(-4, 0, 0, 4, 0, 0)]],
  });
  expect(await cornersOf(file)).toEqual([-4, 0, 0, 5.5, 3, 4.5]);
});

test("only the default scene is read, of 50,000 that share a node", async () => {
  const scenes = [...Array(49_999).fill({ nodes: [0] }), { nodes: [1] }];
  const nodes = [{ mesh: 0 }, { mesh: 0, translation: [1, 0, 0] }];
  expect(await cornersOf(triangle({ scenes, scene: 49_999, nodes }))).toEqual([1, 0, 0, 2, 2, 3]);
});

test("a file of clips alone has no bounds", async () => {
  const animations = [
    { name: "Wave", channels: [], samplers: [] },
    { channels: [], samplers: [] },
  ];
  expect(await inspect(triangle({ nodes: [{}], animations }))).toEqual({
    bounds: null,
    clips: ["Wave", "animation_1"],
    faults: [],
  });
});

test.each([
  ["has no mesh", { nodes: [{}] }],
  ["its own ancestor", { nodes: [{ mesh: 0, children: [1] }, { children: [0] }] }],
  ["scene 0 lists a node twice", { scenes: [{ nodes: [0, 0] }] }],
  ["node 0 lists a node twice", { nodes: [{ children: [1, 1] }, { mesh: 0 }] }],
  ["accessor 0 has 10000000 elements", { accessors: [{ componentType: 5126, count: 1e7, type: "VEC3" }] }],
  ["its version is 1.0", { asset: { version: "1.0" } }],
  ["not a finite number", { nodes: [{ mesh: 0, scale: ["big", 1, 1] }] }],
  ["Its buffer 0 is cut off after 3 bytes", { buffer: "data:application/octet-stream;base64,AAAA" }],
])("a model is refused when it %s", async (message, parts) => {
  await expect(inspect(triangle(parts))).rejects.toThrow(message);
});
