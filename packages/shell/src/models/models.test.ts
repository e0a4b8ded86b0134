import { expect } from "bun:test";
import { browserTest } from "../../../../scripts/testing/chromium.fixture.js";
import { compressed, openGallery, png, squares } from "./files.fixture.js";

const FILES = {
  ...Object.fromEntries(["draco.glb", "meshopt.glb", "ktx2.glb", "blue.ktx2"].map((name) => [name, compressed(name)])),
  "square.gltf": squares(),
  "pair.gltf": squares({ nodes: [{ translation: [-1, 1, 0] }, { translation: [1, 1, 0], scale: [-1, 1, 1] }] }),
  "skinned.gltf": squares({ skinned: true }),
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
    assets: createAssetCatalog({ tile: { url }, listed: { url: "pair.gltf" } }),
    entityModels: {
      byUrl: url,
      byId: "tile",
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

async function placing({ page }) {
  const boxOf = (kind, options) =>
    page.evaluate(([kind, options]) => show(kind, options).then(() => boxOf(kind)), [kind, options]);
  const square = [
    [-1, 0, 3],
    [1, 2, 3],
  ];
  expect(await boxOf("byUrl")).toEqual(square);
  expect(await boxOf("byId")).toEqual(square);
  // The entity is turned about, so its +X is the world's -X.
  expect(await boxOf("scaled")).toEqual([
    [-0.75, 1, 3],
    [0.25, 5, 3],
  ]);
  expect(await boxOf("fitted")).toEqual([
    [0, 0, 2],
    [0, 1, 4],
  ]);
  expect(await boxOf("skinned")).toEqual([
    [-0.75, 0, 3],
    [0.75, 1.5, 3],
  ]);
  expect(await boxOf("byUrl", { rotationY: 0, rotationX: Math.PI / 2 })).toEqual([
    [-1, 0, 3],
    [1, 0, 5],
  ]);
  expect(await boxOf("byUrl", { rotationY: Math.PI / 2, rotationZ: Math.PI / 2 })).toEqual([
    [0, -1, 3],
    [0, 1, 5],
  ]);
  // Its two nodes are one call, and the mirrored one is not inside out.
  const pair = await page.evaluate(async () => {
    await show("listed", { position: [0, -1, 4] });
    for (const mesh of meshesOf("listed")) mesh.material.color.set("#f00");
    return [meshesOf("listed").length, huesAt([-1, 1.5, 4], [1, 1.5, 4])];
  });
  expect(pair).toEqual([1, ["r", "r"]]);
}

const huesOf = (page, kind, options) =>
  page.evaluate(
    ([kind, options]) => show(kind, options).then(() => huesAt([0.1, 1.4, 3], [0.1, 0.6, 3])),
    [kind, options],
  );

async function decoding({ page, requests }) {
  expect(requests.filter((url) => url.startsWith("/libs"))).toEqual([]);
  expect(await huesOf(page, "draco")).toEqual(["r", "r"]);
  expect(await huesOf(page, "meshopt")).toEqual(["g", "g"]);
  expect(await page.evaluate(() => boxOf("meshopt"))).toEqual([
    [-1, 0, 3],
    [1, 2, 3],
  ]);
  expect(await huesOf(page, "ktx2")).toEqual(["b", "b"]);
  expect(await huesOf(page, "painted")).toEqual(["r", "g"]);
  expect(requests.filter((url) => !/^(\/|blob:|data:)/.test(url))).toEqual([]);
  expect(requests.filter((url) => url === "/square.gltf")).toHaveLength(1);
}

async function varying({ page }) {
  const seen = await page.evaluate(async () => {
    const seen = {};
    for (const kind of ["team", "skinned"]) {
      await show(kind, { position: [-1.1, 0, 4], meta: { tint: "#f00" } });
      entity.spawn(kind, { id: "other", position: [1.1, 0, 4], rotationY: Math.PI, meta: { tint: "#0f0" } });
      const before = huesAt([-1.1, 1, 4], [1.1, 1, 4]);
      entity.update("other", { meta: { tint: "#00f" } });
      seen[kind] = [...before, ...huesAt([-1.1, 1, 4], [1.1, 1, 4]), meshesOf(kind).length];
    }
    await show("team", { meta: {} });
    entity.update("it", { meta: { scale: 2 } });
    await until(() => boxOf("team")[1][1] === 4);
    entity.update("it", { hidden: true });
    const id = ctx.scene.object.place("sign", 0, 0, 3, { rotation: Math.PI });
    ctx.scene.object.setState(id, { tint: "#0f0" });
    await until(() => countOf("sign") === 1);
    seen.sign = [...huesAt([0, 1, 3]), countOf("team")];
    ctx.scene.object.remove(id);
    return seen;
  });
  expect(seen).toEqual({ team: ["r", "g", "r", "b", 1], skinned: ["r", "g", "r", "b", 2], sign: ["g", 0] });
  const shadows = await page.evaluate(async () => {
    const shadows = {};
    for (const kind of ["byUrl", "cast", "receive", "none", "skinned"]) {
      await show(kind);
      shadows[kind] = meshesOf(kind).map((mesh) => `${+mesh.castShadow}${+mesh.receiveShadow}`)[0];
    }
    return shadows;
  });
  expect(shadows).toEqual({ byUrl: "11", cast: "10", receive: "01", none: "00", skinned: "10" });
}

async function dressing({ page }) {
  expect(await huesOf(page, "flag")).toEqual(["r", "g"]);
  expect(await huesOf(page, "blue")).toEqual(["b", "b"]);
  expect(await huesOf(page, "crate")).toEqual(["r", "g"]);
  const materials = await page.evaluate(async () => {
    const [{ material: crate }] = meshesOf("crate");
    const slots = ["emissive", "normal", "roughness", "metalness", "displacement", "ao"];
    await show("glass");
    const [{ material: glass }] = meshesOf("glass");
    await show("byUrl");
    return {
      spaces: slots.map((slot) => crate[`${slot}Map`].colorSpace),
      crate: [crate.roughness, crate.metalness, crate.displacementScale],
      glass: [
        glass.color.getHex(),
        glass.emissive.getHex(),
        glass.emissiveIntensity,
        glass.metalness,
        glass.opacity,
        glass.transparent,
      ],
      untouched: meshesOf("byUrl")[0].material.color.getHex(),
    };
  });
  expect(materials).toEqual({
    spaces: ["srgb", "", "", "", "", ""],
    crate: [0.9, 1, 0.01],
    glass: [0xff0000, 0x0000ff, 2, 0.5, 0.4, true],
    untouched: 0xffffff,
  });
  const rims = await page.evaluate(async () => {
    const points = [
      [0, 1, 3],
      [0, 1.97, 3],
    ];
    await show("redRim");
    const red = huesAt(...points);
    await show("greenRim");
    const green = huesAt(...points);
    // A later patch, such as that of shadow cascades, wraps the hook and keeps the rim.
    const [{ material }] = meshesOf("greenRim");
    const { onBeforeCompile } = material;
    material.onBeforeCompile = (shader, renderer) => {
      onBeforeCompile(shader, renderer);
      shader.fragmentShader = shader.fragmentShader.replace(
        "#include <opaque_fragment>",
        "outgoingLight.b += 1.0;\n$&",
      );
    };
    material.needsUpdate = true;
    return [red[1], red[0] === "r", green[1], ...huesAt(...points)];
  });
  expect(rims).toEqual(["r", false, "g", "b", "gb"]);
}

async function culling({ page }) {
  const drawn = await page.evaluate(async () => {
    const drawn = {};
    for (const kind of ["byUrl", "near", "landmark", "behind", "shy", "wide"]) {
      await show(kind, { position: [0, 0, 8] });
      drawn[kind] = [-8, 3, 30, 70].filter((z) => {
        entity.setPose("it", { position: [0, 0, z] });
        step(0.2);
        return countOf(kind) === 1;
      });
    }
    return drawn;
  });
  expect(drawn).toEqual({
    byUrl: [3, 30],
    near: [3],
    landmark: [3, 30, 70],
    behind: [-8, 3, 30],
    shy: [30],
    wide: [-8, 3, 30, 70],
  });
}

async function customContent({ page }) {
  expect(await huesOf(page, "held")).toEqual(["b", "b"]);
  const seen = await page.evaluate(async () => {
    await show("lamp", { meta: { color: "#f00" } });
    const before = renders;
    for (let frame = 1; frame <= 10; frame++) {
      entity.setPose("it", { position: [frame / 10, 0, 3] });
      step(0.2);
      await new Promise((resolve) => setTimeout(resolve));
    }
    const moved = [renders - before, ...boxOf("lamp")[0], ...huesAt([1, 1, 3])];
    entity.update("it", { meta: { color: "#00f" } });
    await until(() => meshesOf("lamp")[0].material.color.b === 1);
    const id = ctx.scene.object.place("post", -1, 0, 3);
    await until(() => countOf("post") === 1);
    const both = huesAt([1, 1, 3], [-1, 1, 3]);
    ctx.scene.object.remove(id);
    await until(() => countOf("post") === 0);
    return [moved, both];
  });
  expect(seen).toEqual([
    [0, 0.5, 0.5, 2.5, "r"],
    ["b", "g"],
  ]);
}

async function failing({ page, errors, warnings }) {
  expect([errors, warnings]).toEqual([[], []]);
  await page.evaluate(() => armFallbackSeams());
  for (const kind of ["absent", "absentToo", "cut", "page", "undecided", "absent"]) {
    expect([kind, (await huesOf(page, kind))[1]]).toEqual([kind, "rb"]);
  }
  const { hues, seams, textures, afterReset } = await page.evaluate(async () => {
    const hues = [];
    for (const kind of ["unpainted", "torn"]) {
      await show(kind);
      hues.push(huesAt([0.125, 1.125, 3], [0.375, 1.125, 3]).sort());
    }
    for (const throwsIn of ["render", "frame"]) {
      await show("lamp", { meta: { throwsIn } });
      await until(() => meshesOf("lamp")[0]?.material.vertexColors);
      hues.push(huesAt([0, 0.5, 3]));
    }
    await show("unheardOf");
    const [seams, textures] = [fallbackSeamsSnapshot(), textureErrorsSnapshot()];
    resetTextureErrors();
    return { hues, seams, textures, afterReset: textureErrorsSnapshot() };
  });
  expect(hues).toEqual([["", "rb"], ["", "rb"], ["rb"], ["rb"]]);
  expect(seams.map(({ seam, kind, cause, url }) => `${seam} ${kind} ${cause} ${url ?? ""}`.trim())).toEqual([
    "entity absent loadError absent.glb",
    "entity absentToo loadError absent.glb",
    "entity cut loadError cut.glb",
    "entity page loadError page.glb",
    "entity undecided renderError",
    "entity unpainted textureError ./absent.png",
    "entity torn textureError cut.png",
    "entity lamp renderError",
    "entity unheardOf noModel",
  ]);
  expect([textures.map(({ url }) => url), afterReset]).toEqual([["./absent.png", "cut.png"], []]);
  const expected = [/absent\.glb.*404/, /cut\.glb.*cut off/, /page\.glb.*HTML/, /entityModels\.undecided/];
  expected.push(/absent\.png.*404/, /cut\.png.*cut off/, /lamp.*no wick/);
  expect(warnings.splice(0)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  // The browser tells of each 404, and React of what a boundary caught.
  expect(errors.splice(0).filter((error) => !/404|no wick/.test(error))).toEqual([]);
}

async function cycling({ page }) {
  const [before, busiest, after] = await page.evaluate(async () => {
    const count = () => {
      const { memory, programs } = three().gl.info;
      let objects = 0;
      three().scene.traverse(() => objects++);
      const frames = three().internal.subscribers.length;
      return { geometries: memory.geometries, textures: memory.textures, programs: programs.length, objects, frames };
    };
    const settle = async () => {
      for (const id of entity.ids()) if (id !== "player") entity.despawn(id);
      for (let i = 0; i < 12; i++) step(0.25);
      // React-three-fiber disposes when the page is idle.
      for (let i = 0; i < 3; i++) await new Promise(requestIdleCallback);
      step(0.02, true);
      return count();
    };
    const before = await settle();
    let busiest = before;
    for (let round = 0; round < 10; round++) {
      for (let i = 0; i < 100; i++) {
        const kind = ["team", "skinned", "lamp", "painted"][i % 4];
        const meta = { tint: "#f00", scale: 0.1 + (round + i) / 1000 };
        entity.spawn(kind, { id: `e${i}`, position: [0, 0, 40], meta });
      }
      await until(() => ["team", "skinned", "lamp", "painted"].every((kind) => countOf(kind) === 25));
      step(0.02, true);
      busiest = count();
      for (let i = 0; i < 100; i++) entity.despawn(`e${i}`);
      await until(() => three().internal.subscribers.length === before.frames);
    }
    return [before, busiest, await settle()];
  });
  expect(busiest.geometries).toBeGreaterThan(before.geometries + 50);
  expect(busiest.textures).toBeGreaterThanOrEqual(before.textures + 25);
  expect({ ...after, programs: 0 }).toEqual({ ...before, programs: 0 });
  expect(after.programs).toBeLessThanOrEqual(before.programs);
}

async function losingContext({ page }) {
  const hues = await page.evaluate(async () => {
    const { gl } = three();
    const hear = (type) => new Promise((resolve) => gl.domElement.addEventListener(type, () => setTimeout(resolve)));
    gl.forceContextLoss();
    await hear("webglcontextlost");
    gl.forceContextRestore();
    await hear("webglcontextrestored");
    await show("flag");
    return huesAt([0.1, 1.4, 3], [0.1, 0.6, 3]);
  });
  expect(hues).toEqual(["r", "g"]);
}

async function shading({ page }) {
  const seen = await page.evaluate(async () => {
    const slab = (shadows, color) => ({ parts: [{ shape: "box", size: [2, 0.1, 2], color }], shadows });
    await mount({
      environment: { sunDirection: [0, 1, 0.01] },
      objectModels: { floor: slab("receive", "#fff"), sunny: slab("cast", "#fff") },
      entityModels: { roof: slab("cast", "#888"), ghost: slab("receive", "#888") },
      renderEntity: ({ name }) => name === "pole" && h("mesh", null, h("boxGeometry", { args: [0.1, 2.4, 0.1] })),
      nameTags: { entity: (_, { name }) => (name === "pole" ? "top" : null) },
    });
    const light = {};
    for (const [below, above] of [
      ["floor", "ghost"],
      ["floor", "roof"],
      ["sunny", "roof"],
    ]) {
      const id = ctx.scene.object.place(below, 0, 0, 3);
      // The roof is above the top of the view.
      await show(above, { position: [0, 1, 3] });
      entity.setPose("it", { position: [0, 3.4, 3] });
      step(0.2);
      light[`${above} over ${below}`] = pixelsAt([0, 0.1, 3])[0][0];
      ctx.scene.object.remove(id);
    }
    await show("pole");
    // A tag over the pole's top is above the middle of the page, and one at its feet is below.
    await until(() => document.querySelector(".jg-entity-tag")?.getBoundingClientRect().bottom < innerHeight / 2);
    return light;
  });
  expect(seen["roof over floor"]).toBeLessThan(seen["ghost over floor"] - 20);
  expect(seen["roof over sunny"]).toBeCloseTo(seen["ghost over floor"], -1);
}

async function remounting({ page }) {
  const { bare, rounds, mostWorkers } = await page.evaluate(async () => {
    const live = { workers: new Set(), urls: new Set() };
    const { createObjectURL, revokeObjectURL } = URL;
    URL.createObjectURL = (blob) => [...live.urls.add(createObjectURL(blob))].at(-1);
    URL.revokeObjectURL = (url) => live.urls.delete(url) && revokeObjectURL(url);
    window.Worker = class extends Worker {
      constructor(...args) {
        super(...args);
        live.workers.add(this);
      }
      terminate() {
        live.workers.delete(this);
        super.terminate();
      }
    };
    const entityModels = { draco: "draco.glb", ktx2: "ktx2.glb", skinned: "skinned.gltf" };
    entityModels.flag = { url: "square.gltf", material: { maps: { color: "art/flag.png" } } };
    let mostWorkers = 0;
    async function play(kinds, isPatient, round) {
      await mount({ entityModels });
      const { gl } = three();
      const { readers } = ctx[Symbol.for("jgengine.state")].journal;
      for (const kind of kinds) entity.spawn(kind, { position: [0, 0, 3] });
      await until(() => !isPatient || kinds.every(countOf));
      if (round === 20) await until(() => live.urls.size > 0);
      step(0.02, isPatient);
      mostWorkers = Math.max(mostWorkers, live.workers.size);
      await unmount();
      await until(() => readers.length === 0);
      return () => ({ geometries: gl.info.memory.geometries, workers: live.workers.size, urls: live.urls.size });
    }
    const bare = (await play([], true))();
    const rounds = [];
    // Most rounds leave while their files are still on the way, and one as its decoders start.
    for (let round = 1; round <= 30; round++)
      rounds.push(await play(Object.keys(entityModels), round % 15 === 0, round));
    await until(() => live.workers.size === 0);
    return { bare, rounds: rounds.map((count) => count()), mostWorkers };
  });
  expect(mostWorkers).toBeGreaterThanOrEqual(2);
  expect(bare).toEqual({ geometries: 0, workers: 0, urls: 0 });
  expect(rounds).toEqual(Array(30).fill(bare));
}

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
