import { expect, test } from "bun:test";
import { browserTest } from "../../../../scripts/testing/chromium.fixture.js";
import { defineGame } from "../defineGame.js";
import { openGallery, png } from "../models/files.fixture.js";

// Frames touch, so that any bleeding shows. The second is the first turned clockwise.
const SHEET = ["rgbyr.", "yy.ygw", "cmw.bc"];
const box = (x, y, w, h, more) => ({ frame: { x, y, w, h }, ...more });
const trimmed = { spriteSourceSize: { x: 1, y: 0 }, sourceSize: { w: 4, h: 3 } };
const dots = { idle: [0, 2], walk_up: [1, 2], attack: [2, 2], jump: [1, 0] };
const FILES = {
  "atlas.json": `\uFEFF${JSON.stringify({
    frames: {
      "plain.png": box(0, 0, 3, 2),
      "packed.png": box(3, 0, 3, 2, { rotated: true, ...trimmed }),
      "walk 0": box(0, 0, 2, 1, { duration: 100 }),
      "walk 1": box(1, 0, 2, 1, { duration: 300 }),
      ...Object.fromEntries(Object.entries(dots).map(([name, [x, y]]) => [name, box(x, y, 1, 1)])),
    },
    meta: {
      frameTags: [
        { name: "Walk", from: 2, to: 3 },
        ...Object.keys(dots).map((name, i) => ({ name, from: 4 + i, to: 4 + i })),
      ],
    },
  })}`,
  "art/flag.json": JSON.stringify({ frames: [box(0, 31, 1, 2)], meta: { image: "flag.png" } }),
  "art/wide.json": JSON.stringify({ frames: [box(0, 0, 2, 2)], meta: { image: "flag.png" } }),
  "art/flag.png": png([255, 0, 0], [0, 255, 0]),
  "wash.svg":
    '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><rect width="4" height="4" opacity="0.4"/></svg>',
  "cut.json": '{"frames":',
};

/** Runs in the page. A pixel of art is a metre, and covers 4 by 4 of the canvas's. */
function install(rows) {
  const COLORS = { r: "ff0000", g: "00ff00", b: "0000ff", y: "ffff00", c: "00ffff", m: "ff00ff", w: "ffffff" };
  const art = Object.assign(document.createElement("canvas"), { width: 6, height: 3 });
  const pen = art.getContext("2d");
  for (const [i, letter] of [...rows.join("")].entries()) {
    pen.fillStyle = `#${COLORS[letter] ?? "0000"}`;
    pen.fillRect(i % 6, Math.floor(i / 6), 1, 1);
  }
  window.url = art.toDataURL();
  window.lens = { pixelsPerUnit: 1, viewHeight: 12, springDamping: 0, targetHeight: 0 };
  /** The canvas as rows of letters, cut to what is drawn, after the place of their top left from the middle. */
  window.picture = (seconds = 0.02) => {
    step(seconds, true);
    const gl = three().gl.getContext();
    const rgba = Uint8Array.from({ length: 4 * 64 * 48 });
    gl.readPixels(0, 0, 64, 48, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
    const hexAt = (x, y) =>
      [0, 1, 2].map((i) => rgba[4 * (64 * (47 - y) + x) + i].toString(16).padStart(2, "0")).join("");
    const letterAt = (x, y) => Object.keys(COLORS).find((key) => COLORS[key] === hexAt(x, y)) ?? ".";
    const cell = (x, y) => new Set(Array.from({ length: 16 }, (_, i) => letterAt(4 * x + (i % 4), 4 * y + (i >> 2))));
    const letter = (x, y) => (cell(x, y).size === 1 ? [...cell(x, y)][0] : "?");
    const lines = Array.from({ length: 12 }, (_, y) => Array.from({ length: 16 }, (_, x) => letter(x, y)).join(""));
    const drawn = lines.filter((line) => /[^.]/.test(line));
    const left = Math.min(...drawn.map((line) => line.search(/[^.]/)));
    const top = 6 - lines.indexOf(drawn[0]);
    return `${left - 8},${top} ${drawn.map((line) => line.slice(left).replace(/\.+$/, "")).join("/")}`;
  };
  window.loop = { onNewPlayer: (ctx, { userId }) => void ctx.scene.entity.spawn("viewer", { id: userId }) };
  window.mount2d = (fields) => mount({ loop, renderEntity: ({ name }) => name === "viewer" && h("group"), ...fields });
}

async function drawSprites() {
  const sheet = { url, atlas: "atlas.json" };
  armFallbackSeams();
  await mount2d({
    camera: { rig: "side", ...lens },
    entitySprites: {
      whole: url,
      plain: { ...sheet, frame: "plain" },
      packed: { ...sheet, frame: "packed.png" },
      cell: {
        url,
        grid: { frameSize: [2, 1] },
        frame: 3,
        height: 2,
        y: -2,
        filter: "linear",
        tint: ({ meta }) => meta.tint,
      },
      flag: { atlas: "art/flag.json" },
      hero: sheet,
      lefty: { ...sheet, faces: "left", runSpeed: 1, clips: { run: { frames: ["plain"] } } },
      wash: { url: "wash.svg", translucent: true, width: 2, depth: 2 },
      chosen: {
        ...sheet,
        clips: { pose: { frames: ["plain"] } },
        clip: ({ meta }) => meta.clip,
        flip: ({ meta }) => meta.flip,
      },
      cut: { atlas: "cut.json" },
      cutToo: { atlas: "cut.json" },
      wide: { atlas: "art/wide.json" },
      lost: "lost.png",
      typo: { ...sheet, clip: "wlak" },
    },
    objectSprites: { sign: { ...sheet, frame: "attack", depth: 1 } },
  });
  const seen = {};
  const look = async (kind, meta, position = [0.3, 0.4, 0]) => {
    await show(kind, { position, meta });
    seen[kind] = picture();
  };
  for (const kind of ["whole", "plain", "packed", "flag"]) await look(kind);
  await look("cell", { tint: "#0ff" });
  await look("chosen", { clip: "pose", flip: true });
  await look("hero", undefined, [0, 0, 0]);
  const move = (position, seconds) => [entity.setPose("it", { position }), picture(seconds).split(" ")[1]][1];
  seen.walk = [move([0.1, 0, 0], 0.05), move([0.3, 0, 0], 0.11), move([0.5, 0, 0], 0.2), move([0.3, 0, 0], 0.11)];
  seen.others = [move([0.3, 0, -0.2], 0.1), move([0.3, 1, -0.2], 0.1), move([0.3, 0, -0.2], 0.1)];
  entity.animate("it", "attack");
  seen.cue = [picture(0.05), picture(0.05), picture(0.06)];
  for (let i = 0; i < 300; i++) entity.spawn("hero", { position: [0, 0, 0] });
  const sign = ctx.scene.object.place("sign", 0, 0, 0);
  await until(() => meshesOf("sign").length > 0);
  seen.crowd = [picture(), ...meshesOf("hero").map(({ geometry }) => geometry.instanceCount)];
  await show("wash", { position: [0, 0, 0] });
  seen.washed = pixelsAt([0.5, 0.5, 0])[0].map((value) => Math.round(value / 25.5));
  ctx.scene.object.remove(sign);
  await show("lefty", { position: [0, 0, 0] });
  seen.lefty = [move([0.2, 0, 0], 0.1), move([0, 0, 0], 0.1)];
  for (const kind of ["cut", "cutToo", "wide", "lost", "typo"]) await show(kind, { position: [0, 0, 0] });
  step();
  return { ...seen, fallbacks: fallbackSeamsSnapshot().map(({ kind, cause, url }) => `${kind} ${cause} ${url}`) };
}

async function drawTiles(rig) {
  const common = { url, grid: { frameSize: [1, 1] }, plane: rig === "side" ? "xy" : "xz" };
  await mount2d({
    camera: { rig, ...lens, tilt: rig === "side" ? 0 : Math.PI / 2 },
    tilemaps: [
      {
        ...common,
        name: "far",
        map: [
          [2, 2, 2],
          [2, 2, 2],
        ],
        parallax: [0.5, 1],
      },
      { ...common, name: "near", map: "r.\n.g", legend: { r: 0, g: "1" } },
    ],
    entitySprites: { tall: { url, grid: { frameSize: [1, 2] }, frame: 0 } },
  });
  await until(() => meshesOf("far").length + meshesOf("near").length === 2);
  const seen = [picture()];
  entity.setPose("player", { position: [4.3, 0, 0] });
  for (const up of [-2, -1]) entity.spawn("tall", { position: rig === "side" ? [0, up, 0] : [0, 0, -up] });
  await until(() => meshesOf("tall").length > 0);
  seen.push(picture());
  const { memory } = three().gl.info;
  await unmount();
  return [...seen, memory.textures];
}

browserTest("sprites and tiles are drawn pixel for pixel", async (browser) => {
  const { page, errors, warnings, requests } = await openGallery(browser, FILES, { width: 64, height: 48 });
  await page.evaluate(install, SHEET);
  expect(await page.evaluate(drawSprites)).toEqual({
    whole: "-3,3 rgbyr/yy.ygw/cmw.bc",
    plain: "-1,2 rgb/yy",
    packed: "-1,3 rgb/yy",
    flag: "0,2 r/g",
    cell: "-2,-1 gggg/gggg",
    chosen: "-1,2 bgr/.yy",
    hero: "0,1 c",
    walk: ["rg", "gb", "gb", "gr"],
    others: ["m", "g", "c"],
    cue: ["0,1 w", "0,1 w", "0,1 c"],
    washed: [6, 6, 6],
    lefty: ["bgr/.yy", "rgb/yy"],
    crowd: ["0,1 w", 301],
    fallbacks: [
      "cut loadError cut.json",
      "cutToo loadError cut.json",
      "wide loadError art/wide.json",
      "lost textureError lost.png",
      "typo loadError atlas.json",
    ],
  });
  expect(warnings).toEqual([
    expect.stringContaining("cut.json cannot be drawn: The atlas is not JSON"),
    expect.stringContaining('The frame "0" lies outside'),
    expect.stringContaining("The texture lost.png could not be loaded"),
    expect.stringContaining('not "wlak"'),
  ]);
  expect(requests.filter((url) => url === "/atlas.json")).toHaveLength(1);
  for (const rig of ["side", "topDown"]) {
    expect(await page.evaluate(drawTiles, rig)).toEqual(["0,2 rbb/bgb", "-4,2 r.bbb/rgbbb/r/y", 0]);
  }
  const broken = await page.evaluate(async () => {
    await mount2d({ camera: { rig: "side", ...lens }, tilemaps: [{ url, name: "torn", map: [[7]] }] });
    await until(() => meshesOf("torn").length > 0);
    return fallbackSeamsSnapshot().at(-1);
  });
  expect(broken).toMatchObject({ kind: "torn", message: expect.stringContaining("There is no frame 7") });
  expect(errors.filter((error) => !error.includes("404"))).toEqual([]);
});

test.each([
  [{ tilemaps: [{ name: "cave", url: "a.png", map: ["..", "."] }] }, 'The tilemap "cave" is ragged: row 2'],
  [{ tilemaps: [{ name: "cave", url: "a.png", map: ["."], parallax: [1] }] }, '"cave".parallax'],
  [{ entitySprites: { a: {} } }, "entitySprites.a.url"],
  [{ entitySprites: { a: { atlas: { frames: [], meta: {} } } } }, "parseSpriteAtlas"],
  [{ entitySprites: { a: { url: "a.png", frame: 0, clip: "go" } } }, "frame or clip, not both"],
  [{ entitySprites: { a: "a.png" }, entityModels: { a: "a.glb" } }, "has a model"],
  [{ objectSprites: { a: { url: "a.png", grid: { frameSize: 16 } } } }, "objectSprites.a.grid.frameSize[0]"],
])("wrong 2D art is refused by name: %#", (fields, message) => {
  expect(() => defineGame({ name: "flat", ...fields })).toThrow(message);
});
