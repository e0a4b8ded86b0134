import { expect, test } from "bun:test";
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { CORNERS, folderOf, LFS_POINTER, SAMPLES, triangle } from "../folders.fixture.js";
import { findAssetProblem } from "./findAssetProblem.js";
import { importAssets } from "./importAssets.js";

const [PNG, GLB] = [SAMPLES["a.png"], SAMPLES["meshopt.glb"]];
const idsOf = ({ entries }) => entries.map(({ id }) => id);
const reasonsOf = ({ problems }) => problems.map(({ path, reason }) => `${path} ${reason}`);

test("each bad file is reported by name, and the rest import", async () => {
  const result = await importAssets(
    folderOf({
      "good.gltf": triangle({ buffer: "a%20b.bin", image: "art/wood.png" }),
      "a b.bin": CORNERS,
      "art/wood.png": PNG,
      "bare.gltf": triangle({ image: "art/Wood.png" }),
      "cut.glb": GLB.subarray(0, 900),
      "empty.ogg": "",
      "hollow.gltf": triangle({ buffer: "gone.bin" }),
      "pointed.gltf": triangle({ buffer: "pointer.bin" }),
      "pointer.bin": LFS_POINTER,
      "pointer.glb": LFS_POINTER,
      "torn.gltf": triangle({ image: "torn.png" }),
      "torn.png": PNG.subarray(0, 60),
      "notes.txt": "To do",
      "._good.gltf": "resource fork",
    }),
  );
  expect(idsOf(result)).toEqual(["art/wood.png", "bare", "good", "torn"]);
  expect(result.skipped).toEqual(["notes.txt"]);
  expect(result.problems.map(({ path, message }) => `${path}: ${message}`)).toEqual([
    expect.stringContaining('bare.gltf: Its texture "art/Wood.png" is missing. There is "art/wood.png"'),
    "cut.glb: It is cut off after 900 bytes.",
    "empty.ogg: It is empty.",
    'hollow.gltf: Its buffer "gone.bin" is missing.',
    expect.stringContaining('pointed.gltf: Its buffer "pointer.bin" is a Git LFS pointer'),
    expect.stringContaining("pointer.glb: It is a Git LFS pointer"),
    'torn.gltf: Its texture "torn.png" is cut off after 60 bytes.',
    "torn.png: It is cut off after 60 bytes.",
  ]);
});

test("bytes decide the type, and a misleading name is a warning", async () => {
  const result = await importAssets(folderOf({ "photo.PNG": SAMPLES["a.jpg"], download: GLB }));
  expect(result.entries.map(({ id, format }) => [id, format])).toEqual([
    ["download", "glb"],
    ["photo.png", "jpeg"],
  ]);
  expect(result.problems).toMatchObject([{ path: "photo.PNG", severity: "warning", reason: "wrong-extension" }]);
});

test("files whose ids clash all import", async () => {
  const result = await importAssets(
    folderOf({ "wall.glb": GLB, "wall.gltf": triangle(), "wall.png": PNG, "Cafe\u0301.GLB": GLB }),
  );
  expect(idsOf(result)).toEqual(["Caf\u00e9", "wall", "wall.gltf", "wall.png"]);
  expect(reasonsOf(result)).toEqual(["wall.gltf id-clash"]);
});

test("nothing outside the folder is read", async () => {
  let requests = 0;
  using http = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response(`${++requests}`) });
  const parent = folderOf({
    "outer.bin": CORNERS,
    "outer.glb": GLB,
    "in/up.gltf": triangle({ buffer: "../outer.bin" }),
    "in/escaped.gltf": triangle({ buffer: "%2e%2e%2fouter.bin" }),
    "in/web.gltf": triangle({ image: `${http.url}wood.png` }),
    "in/through.gltf": triangle({ buffer: "link.bin" }),
  });
  symlinkSync(join(parent, "outer.bin"), join(parent, "in/link.bin"));
  symlinkSync(parent, join(parent, "in/parent"));
  symlinkSync(join(parent, "in"), join(parent, "in/self"));
  const result = await importAssets(join(parent, "in"));
  expect([idsOf(result), requests]).toEqual([["web"], 0]);
  const paths = ["escaped.gltf", "link.bin", "parent", "through.gltf", "up.gltf", "web.gltf"];
  expect(reasonsOf(result)).toEqual(paths.map((path) => `${path} outside-folder`));
});

test("a spec's rules add up, and dims are measured in their space", async () => {
  const rules = [
    { match: "**", license: "CC0-1.0", space: { units: "cm" } },
    { match: "KIT (2)\\caf\u00e9.*", id: "cafe", credit: "The studio", space: { units: 2, facing: "+x" } },
    { match: " kit\u00a0(2)/", space: { anchor: "base" } },
    { match: "typo.glb", license: "MIT" },
  ];
  const result = await importAssets(
    folderOf({
      "import.json": `{ "ignore": ["**/*.old.*", "wip."], "rules": [\n${rules.map((rule) => JSON.stringify(rule)).join(",\n")}] }`,
      "kit (2)/cafe\u0301.gltf": triangle(),
      "kit (2)/wood.png": PNG,
      "kit (2)/cut.old.glb": "glTF",
      "signed.gltf": triangle({ asset: { version: "2.0", copyright: "The maker" } }),
    }),
  );
  const [cafe, wood, signed] = result.entries;
  expect(cafe).toMatchObject({ id: "cafe", license: "CC0-1.0", credit: "The studio" });
  expect(cafe.dims).toEqual({ footprint: { w: 6, d: 2 }, center: { x: 0, z: 0 }, minY: 0, maxY: 4 });
  expect(wood).toEqual({
    id: "kit (2)/wood.png",
    path: "kit (2)/wood.png",
    kind: "texture",
    format: "png",
    license: "CC0-1.0",
  });
  expect(signed).toMatchObject({ credit: "The maker", dims: { maxY: 0.02 } });
  expect(result.problems).toMatchObject([
    { path: "import.json", message: expect.stringContaining('line 5 is for "typo.glb"') },
    { severity: "warning", message: 'It ignores "wip.", which matches no file.' },
  ]);
});

test("a broken spec and a missing folder throw", async () => {
  const folder = folderOf({ "import.json": '{\n"rules": 3 }' });
  await expect(importAssets(folder)).rejects.toThrow("import.json:2: rules must be a list");
  await expect(importAssets(join(folder, "gone"))).rejects.toThrow("There is no folder");
});

const MODELS = process.env.JGENGINE_MODELS ?? join(import.meta.dir, "../../../../../shared/models");
if (!existsSync(MODELS))
  console.log("The dungeon models are absent (set JGENGINE_MODELS), so only made-up ones are imported.");
else {
  test("the dungeon models import, on their 4 m grid", async () => {
    const { entries, problems } = await importAssets(MODELS);
    const byId = Object.fromEntries(entries.map((entry) => [entry.id, entry]));
    expect(problems).toEqual([]);
    expect(byId.floor_tile_large.dims.footprint).toEqual({ w: 4, d: 4 });
    expect(byId.wall.dims).toMatchObject({ footprint: { w: 4 }, maxY: 4 });
    expect(byId.Knight.clips).toContain("Idle");
  });
}

test("a file is judged before it is in the folder, by the buffers that are", async () => {
  const root = folderOf({ "kit/a.bin": CORNERS });
  const model = Buffer.from(triangle({ buffer: "a.bin" }));
  expect(await findAssetProblem(root, "kit/a.gltf", model)).toBeNull();
  expect(await findAssetProblem(root, "a.gltf", model)).toMatchObject({ path: "a.gltf", reason: "missing-file" });
  expect(await findAssetProblem(root, "b.bin", GLB.subarray(0, 900))).toBeNull();
});
