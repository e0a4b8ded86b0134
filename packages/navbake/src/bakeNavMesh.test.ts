import { expect, test } from "bun:test";
import { WebIO } from "@gltf-transform/core";
import { EXTMeshGPUInstancing } from "@gltf-transform/extensions";
import { createHeadlessRunner, defineGame, flat, heightfield, seededRng, sin } from "@jgengine/core";
import { createNavMesh, solidBoxes } from "@jgengine/core/nav/navMesh";
import { bakeNavMesh } from "./bakeNavMesh.js";
import { NavBakeError } from "./index.js";
import { documentOf, glbOf } from "./levels.fixture.js";

const terrain = flat({ bounds: { w: 12, d: 12 } });
const bake = async (options) => createNavMesh(await bakeNavMesh(options));
const SLAB = [["slab", [0, -1, 0], [6, 0, 3]]];
const slab = await glbOf(SLAB);
const textOf = (json) => new TextEncoder().encode(JSON.stringify(json));

test("paths keep clear of a world's objects, and nothing is walkable inside one", async () => {
  const content = { objectById: () => ({ size: [5, 3, 3] }) };
  const { ctx } = createHeadlessRunner({ definition: defineGame({ name: "t", content }) });
  ctx.scene.object.place("hut", 0, 0, 0, { rotation: 0.5 });
  const mesh = await bake({ terrain, objects: solidBoxes(ctx) });
  expect([mesh.heightAt([0, 0, 0]), mesh.heightAt([5, 1, 5])]).toEqual([3, 0]);
  const path = mesh.findPath([0, 0, -5], [0, 0, 5]);
  expect([path.status, path.points.length > 2]).toEqual(["complete", true]);
  const rng = seededRng(1);
  for (const [x, y, z] of [...path.points, ...Array.from({ length: 300 }, () => mesh.randomPoint(rng))]) {
    const own = [x * Math.cos(0.5) - z * Math.sin(0.5), x * Math.sin(0.5) + z * Math.cos(0.5)];
    const gap = Math.hypot(Math.max(0, Math.abs(own[0]) - 2.5), Math.max(0, Math.abs(own[1]) - 1.5));
    if (y === 0) expect(gap).toBeGreaterThan(0.25);
  }
});

test("the mesh follows hills", async () => {
  const hills = heightfield({ bounds: { w: 24, d: 24 }, heightAt: (x, z) => 1.5 * sin(x / 3) * sin(z / 4) });
  const mesh = await bake({ terrain: hills });
  const rng = seededRng(2);
  for (let i = 0; i < 200; i++) {
    const [x, z] = [22 * rng() - 11, 22 * rng() - 11];
    expect(Math.abs(mesh.heightAt([x, 0, z]) - hills.groundHeightAt(x, z))).toBeLessThan(0.2);
  }
});

test("slope and height are heeded, and a link joins what they part", async () => {
  const bank = heightfield({ bounds: terrain.bounds, heightAt: (x) => Math.min(Math.max(x, 0), 3) * 0.7 });
  const beam = { position: [0, 1.5, 0], size: [1, 1, 12] };
  const crosses = async (options) => (await bake(options)).isReachable([-4, 0, 0], [4, 1, 0]);
  const links = [{ id: "crawl", from: [-1, 0, 0], to: [1, 0, 0], cost: undefined }];
  expect([await crosses({ terrain: bank }), await crosses({ terrain: bank, maxSlope: 0.5 })]).toEqual([true, false]);
  const under = (options) => crosses({ terrain, objects: [beam], ...options });
  expect([await under({}), await under({ agentHeight: 1.5 }), await under({ links })]).toEqual([false, true, true]);
});

test("triangles, GLB and glTF are placed alike, even mirrored", async () => {
  const { json, resources } = await new WebIO().writeJSON(documentOf(SLAB));
  Object.assign(json, { images: [{ uri: "missing.png" }], textures: [{ source: 0 }] });
  const placement = { position: [10, 2, 0], rotationY: Math.PI / 2, scale: [-2, 1, 1] };
  for (const options of [
    { triangles: [{ positions: [0, 0, 0, 6, 0, 0, 6, 0, 3, 0, 0, 3], indices: [0, 1, 2, 0, 2, 3], ...placement }] },
    { models: [{ bytes: slab, ...placement }] },
    { models: [{ bytes: textOf(json), resources, ...placement }] },
  ]) {
    const mesh = await bake(options);
    expect([11, 13, -1].map((z) => mesh.heightAt([11.5, 0, z]))).toEqual([2, null, null]);
  }
});

test("each instance of an instanced node is baked", async () => {
  const document = documentOf([["pad", [0, 0, 0], [3, 1, 3]]]);
  const places = document
    .createAccessor()
    .setType("VEC3")
    .setArray(new Float32Array([0, 0, 0, 2, 1, 0]));
  const batch = document
    .createExtension(EXTMeshGPUInstancing)
    .createInstancedMesh()
    .setAttribute("TRANSLATION", places);
  document.getRoot().listNodes()[0].setExtension("EXT_mesh_gpu_instancing", batch);
  const bytes = await new WebIO().registerExtensions([EXTMeshGPUInstancing]).writeBinary(document);
  const mesh = await bake({ models: [{ bytes }] });
  expect([1.5, 4.5, 7.5].map((x) => mesh.heightAt([x, 0, 1.5]))).toEqual([1, null, 2]);
});

test("a model is baked as it is drawn at rest, with its morphs", async () => {
  const document = documentOf([["pad", [0, 0, 0], [3, 1, 3]]]);
  const [mesh] = document.getRoot().listMeshes();
  const lift = document
    .createAccessor()
    .setType("VEC3")
    .setArray(Float32Array.from({ length: 24 }, (_, at) => (at % 3 === 1 ? 4 : 0)));
  mesh.setWeights([0.5]).listPrimitives()[0].addTarget(document.createPrimitiveTarget().setAttribute("POSITION", lift));
  const bytes = await new WebIO().writeBinary(document);
  expect((await bake({ models: [{ bytes }] })).heightAt([1.5, 0, 1.5])).toBe(3);
});

const strayIndex = documentOf(SLAB);
strayIndex.getRoot().listAccessors()[1].setScalar(2, 8);
const asset = { version: "2.0" };
const ring = { asset, scenes: [{ nodes: [0] }], nodes: [{ children: [1] }, { children: [0] }] };
test.each([
  [undefined, "bad-option", "takes an object"],
  [{ terrain, radius: 1 }, "bad-option", 'no option "radius"'],
  [{ terrain, maxSlope: 45 }, "bad-option", "maxSlope, in radians"],
  [{ terrain, agentRadius: -1 }, "bad-option", "agentRadius"],
  [{ terrain, stepHeight: 2 }, "bad-option", "stepHeight must be less"],
  [{ terrain: flat() }, "bad-option", "terrain needs bounds"],
  [{ terrain: { ...terrain, groundHeightAt: () => NaN } }, "bad-option", "groundHeightAt(-6, -6) is NaN"],
  [{ objects: [{ catalogId: "wall" }] }, "bad-option", "solidBoxes(ctx)"],
  [{ triangles: [{ positions: [0, 0, 0], indices: [0, 0, 1] }] }, "bad-option", "triangles[0].indices[2]"],
  [{ terrain, links: [{ id: "up", from: [0, 0, 0], to: [0, 9, 0] }] }, "bad-option", "links[0].to"],
  [{ models: [{ bytes: "wall.glb" }] }, "bad-option", "models[0].bytes"],
  [
    { models: [{ bytes: slab, skipNodes: ["door"] }] },
    "bad-option",
    'models[0]: skipNodes names "door", but its nodes are slab',
  ],
  [
    { models: [{ bytes: slab }, { bytes: slab.slice(0, -9) }] },
    "bad-gltf",
    "models[1] cannot be read as glTF: it is cut",
  ],
  [{ models: [{ bytes: new Uint8Array(40) }] }, "bad-gltf", "models[0]"],
  [{ models: [{ bytes: textOf({ asset, buffers: [{ uri: "a.bin" }] }) }] }, "bad-gltf", '"a.bin" is not among'],
  [{ models: [{ bytes: textOf({ asset, extensionsRequired: ["KHR_draco_mesh_compression"] }) }] }, "bad-gltf", "draco"],
  [{ models: [{ bytes: textOf({ asset }) }] }, "empty-input", "models[0] has no triangles"],
  [{ models: [{ bytes: textOf(ring) }] }, "bad-gltf", "its own ancestor"],
  [{ models: [{ bytes: textOf({ asset, accessors: [{ count: 1e9 }] }) }] }, "bad-gltf", "accessor 0 has 1000000000"],
  [{ models: [{ bytes: await new WebIO().writeBinary(strayIndex) }] }, "bad-gltf", "is 8, but"],
  [{ triangles: [{ positions: [] }] }, "empty-input", "nothing to bake"],
  [{ terrain: flat({ bounds: { w: 1e5, d: 1e5 } }) }, "too-large", "Raise cellSize"],
  [{ terrain, objects: [{ position: [0, 0, 0], size: [1, 900, 1] }] }, "too-large", "Raise cellHeight"],
  [{ terrain, agentRadius: 7 }, "nothing-walkable", "7 m in radius"],
  [{ triangles: [{ positions: [0, 0, 0, 0, 5, 0, 0, 0, 5] }] }, "nothing-walkable", "No surface"],
])("a bad bake has a code and names its cause: %#", async (options, code, message) => {
  const error = await bakeNavMesh(options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(NavBakeError);
  expect(error).toMatchObject({ name: "NavBakeError", code, message: expect.stringContaining(message) });
});
