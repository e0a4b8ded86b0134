import { expect, test } from "bun:test";
import { cpSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "playwright-core/lib/utilsBundle";
import { tempTree } from "../../../../scripts/testing/tempTree.fixture.js";
import { root } from "../../../../scripts/workspace.js";
import { findChromium } from "../shoot/findChromium.js";
import { runCli } from "../testing/runCli.fixture.js";
import { chooseViews } from "./shoot.js";

const chromiumTest = test.skipIf(!findChromium() && process.env.CI !== "true");

/** A project whose page plays a game with these fields. It names a host, which a capture must not need. */
function project(fields) {
  const cwd = tempTree({
    "package.json": '{ "type": "module" }',
    "vite.config.js": 'export default { resolve: { dedupe: ["@react-three/fiber", "react", "three"] } };',
    "index.html": '<body style="margin:0;height:100vh"><script type="module" src="./main.js"></script></body>',
    "main.js": `
      import { defineGame, GameHost } from "@jgengine/shell";
      import { createElement } from "react";
      import { createRoot } from "react-dom/client";
      const commands = { place: { apply: (ctx, { kind }) => void ctx.scene.object.place(kind, 0, 0, 3) } };
      const place = (kind) => ({ command: "place", input: { kind } });
      const camera = { position: [0, 1, 7], lookAt: [0, 1, 3] };
      const playable = defineGame({ name: "shots", commands, ${fields} });
      createRoot(document.body).render(createElement(GameHost, { playable, wsUrl: "ws://" + location.host }));`,
  });
  symlinkSync(join(root, "examples/commons/node_modules"), join(cwd, "node_modules"), "junction");
  cpSync(join(root, "packages/shell/src/models/files/meshopt.glb"), join(cwd, "public/sign.glb"));
  return cwd;
}

chromiumTest(
  "views are pictured with their models, the same each time, and each failure is named",
  async () => {
    const cwd = project(`
      objectModels: { sign: "/sign.glb", ghost: "/ghost.glb" },
      ground: { color: "#a55" },
      environment: { shadows: false, fogNear: 10, fogFar: 20 },
      capture: {
        play: [place("sign"), { wait: 2 }],
        views: {
          sign: { camera },
          broken: { steps: [() => new Promise(() => setTimeout(() => { throw new Error("No such chest."); }))] },
          haunted: { camera, steps: [(ctx) => ctx.scene.object.place("ghost", 0, 0, 15)] },
        },
        metrics: (ctx) => ({ objects: ctx.scene.object.list().length, seconds: Math.round(ctx.time.now()) }),
      }`);
    const flags = ["--size", "64x48", "--graphics", "low", "--out", "my shots", "--json"];
    const { code, stdout, stderr } = await runCli(["shoot", ...flags], { cwd });
    const [sign, , haunted] = JSON.parse(stdout);
    const file = join("my shots", "sign.png");
    expect(sign).toEqual({ view: "sign", file, metrics: { objects: 1, seconds: 3 }, standIns: [], problems: [] });
    expect(readdirSync(join(cwd, "my shots")).sort()).toEqual(["haunted.png", "sign.png"]);

    // The sign is green, and the ghost is behind the camera.
    const [first, second] = [sign, haunted].map(({ file }) => readFileSync(join(cwd, file)));
    const { width, height, data } = PNG.sync.read(first);
    const [r, g, b] = data.subarray(4 * (24 * 64 + 32));
    expect([width, height, g > 2 * Math.max(r, b), first.equals(second)]).toEqual([64, 48, true, true]);

    expect(code).toBe(1);
    expect(stderr).toContain('view "haunted": The model /ghost.glb could not be loaded');
    expect(stderr).toContain('view "broken": The page failed: No such chest.\n');
  },
  120_000,
);

test("the views that are asked for are taken once each, and an unknown one is named", () => {
  const known = ["play", "shop", "title"];
  expect([chooseViews([], known), chooseViews(["title", "play", "title"], known)]).toEqual([known, ["title", "play"]]);
  expect(() => chooseViews(["play", "tilte"], known)).toThrow('no view "tilte". It has: play, shop, title.');
});

test.each([
  [[], { CHROMIUM: "/no/browser" }, /CHROMIUM is "\/no\/browser", which is not an executable/],
  [["--size", "0x9"], {}, /--size.*like 1280x720/],
])("shoot %j with a bad browser or size fails by name", async (flags, env, message) => {
  const result = await runCli(["shoot", ...flags], { cwd: tempTree({}), env });
  expect(result).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
});

test("the production page of a game with views has no capture hook", () => {
  const assets = join(root, "examples/commons/dist/page/assets");
  const code = readdirSync(assets).map((name) => readFileSync(join(assets, name), "utf8"));
  const holds = (word) => code.some((text) => text.includes(word));
  expect([holds("highlands"), holds("jgengineCapture")]).toEqual([true, false]);
});
