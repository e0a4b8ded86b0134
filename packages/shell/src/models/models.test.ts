import { expect } from "bun:test";
import { browserTest } from "../../../../scripts/testing/chromium.fixture.js";
import { rigFile } from "../animation/rig.fixture.js";
import { cycling, failing, losingContext, remounting } from "./faultChecks.fixture.js";
import { decoding, placing, varying } from "./fileChecks.fixture.js";
import { compressed, openGallery, png, squares } from "./files.fixture.js";
import { culling, customContent, dressing, shading } from "./lookChecks.fixture.js";
import { cascading } from "./shadowChecks.fixture.js";

const FILES = {
  ...Object.fromEntries(["draco.glb", "meshopt.glb", "ktx2.glb", "blue.ktx2"].map((name) => [name, compressed(name)])),
  "square.gltf": squares(),
  "pair.gltf": squares({ nodes: [{ translation: [-1, 1, 0] }, { translation: [1, 1, 0], scale: [-1, 1, 1] }] }),
  "skinned.gltf": squares({ skinned: true }),
  "rig.gltf": rigFile(),
  "art/painted.gltf": squares({ image: "flag.png" }),
  "art/flag.png": png([255, 0, 0], [0, 255, 0]),
  "flat.png": png([128, 128, 255]),
  "cut.glb": compressed("meshopt.glb").subarray(0, 1500),
  "cut.png": png([255, 0, 0]).subarray(0, 150),
  "page.glb": "<!DOCTYPE html><title>Game</title>",
  "unpainted.gltf": squares({ image: "absent.png" }),
};

/** Runs in the page. */
function mountGallery() {
  const url = "square.gltf";
  const ball = [{ shape: "sphere", size: [2, 2, 2], color: "#000" }];
  const data = Object.fromEntries(["normal", "roughness", "metalness", "height", "ao"].map((key) => [key, "flat.png"]));
  window.renders = 0;
  function Lamp({ color, throwsIn }) {
    window.renders++;
    if (throwsIn === "render") throw new Error("no wick");
    useFrame(() => {
      if (throwsIn === "frame") throw new Error("no oil");
    });
    return h("mesh", { position: [0, 1, 0] }, h("boxGeometry"), h("meshBasicMaterial", { color }));
  }
  return mount({
    assets: createAssetCatalog({
      tile: { url },
      listed: { url: "pair.gltf" },
      corrected: { url, space: { units: 0.5, facing: "+x", anchor: "corner" } },
      prop: { url: "generated:post", parts: [{ shape: "box", size: [1, 2, 1], color: "#fff" }] },
    }),
    entityModels: {
      byUrl: url,
      byId: "tile",
      doubled: { url: "corrected", scale: 2, space: { anchor: "center" } },
      scaled: { url: "tile", scale: [0.5, 2, 1], offset: [0.25, 1, 0] },
      fitted: { url: "pair.gltf", targetHeight: 1, rotationY: Math.PI / 2 },
      skinned: ({ meta }) => ({ url: "skinned.gltf", targetHeight: 1.5, tint: meta?.tint, shadows: "cast" }),
      draco: "draco.glb",
      meshopt: "meshopt.glb",
      ktx2: "ktx2.glb",
      painted: "art/painted.gltf",
      team: ({ meta }) => ({ url, scale: meta.scale ?? 1, tint: meta.tint }),
      ...Object.fromEntries(["cast", "receive", "none"].map((shadows) => [shadows, { url, shadows }])),
      flag: { url, material: { maps: { color: "art/flag.png" } } },
      blue: { url, material: { maps: { color: "blue.ktx2" } } },
      crate: {
        parts: [{ shape: "box", size: [2, 2, 0.2], color: "#fff" }],
        material: { color: "#000", maps: { emissive: "art/flag.png", ...data }, roughness: 0.9, heightScale: 0.01 },
      },
      glass: { url, material: { color: "#f00", emissive: "#00f", emissiveIntensity: 2, metalness: 0.5, opacity: 0.4 } },
      redRim: { parts: ball, material: { rim: { color: "#f00", strength: 3, power: 2 } } },
      greenRim: { parts: ball, material: { rim: { color: "#0f0", strength: 3, power: 2 } } },
      ...Object.fromEntries(["absent", "absentToo"].map((kind) => [kind, "absent.glb"])),
      cut: "cut.glb",
      page: "page.glb",
      unpainted: "unpainted.gltf",
      torn: { url, material: { maps: { color: "cut.png" } } },
      undecided: ({ meta }) => meta.model,
      near: url,
      landmark: url,
      behind: url,
      shy: url,
      wide: url,
    },
    objectModels: { sign: ({ state }) => ({ url, tint: state?.tint }) },
    renderEntity({ name, meta }) {
      if (name === "preview") {
        const model = { parts: [{ shape: "box", size: [1, meta.height, 1], color: "#f00" }], scale: 2 };
        return h(ModelMesh, { model }, h("meshBasicMaterial", { color: "#0f0" }));
      }
      if (name === "held") return h(ModelMesh, { model: { url: "tile", tint: "#00f" } });
      return name === "lamp" ? h(Lamp, meta) : null;
    },
    renderObject: ({ catalogId }) => catalogId === "post" && h(Lamp, { color: "#0f0" }),
    graphics: { low: { cullDistance: 60 }, medium: { cullDistance: 60 }, high: { cullDistance: 60 } },
    visibility: {
      entities: {
        near: { maxDistance: 10 },
        landmark: { alwaysVisible: true },
        behind: { culling: false },
        shy: { minDistance: 5 },
        wide: { margin: 20 },
      },
    },
  });
}

/** They share one page, in this order. The last three mount games of their own. */
const CHECKS = [
  placing,
  decoding,
  varying,
  dressing,
  culling,
  customContent,
  failing,
  cycling,
  losingContext,
  shading,
  cascading,
  remounting,
];

browserTest(
  "models load, take their options, fail visibly and leave nothing behind",
  async (browser) => {
    const gallery = await openGallery(browser, FILES);
    await gallery.page.evaluate(mountGallery);
    for (const check of CHECKS) await check(gallery);
    expect(gallery.errors).toEqual([]);
    expect(gallery.warnings).toEqual([]);
  },
  120_000,
);
