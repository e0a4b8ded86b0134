import { expect, onTestFinished, test } from "bun:test";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer as createHttp } from "node:http";
import { join } from "node:path";
import { createServer } from "vite";
import { folderOf, LFS_POINTER, triangle } from "../../../assets/src/folders.fixture.js";
import { publicFiles } from "../publicFiles.js";
import { runCli } from "../testing/runCli.fixture.js";

const NAMES = [
  "Old Chest.GLTF",
  "caf\u00e9.gltf",
  "cre\u0300me.gltf",
  "kit #2/why?.gltf",
  "100%.gltf",
  "a%20b & c+d.gltf",
  "__proto__.gltf",
];

test("it writes a module whose every URL Vite serves, and --check notices a change", async () => {
  const files = NAMES.map((name) => [`public/assets/${name}`, triangle({ extras: name })]);
  const cwd = folderOf({ ...Object.fromEntries(files), "public/assets/big.glb": LFS_POINTER, "public/.hidden#": "no" });
  symlinkSync(join(import.meta.dir, "../../node_modules"), join(cwd, "node_modules"));
  const args = ["assets", "--out", "src/assets.ts", "--credits", "CREDITS.md"];
  const first = await runCli(args, { cwd });
  expect(first).toMatchObject({ code: 1, stdout: expect.stringContaining("error: big.glb: It is a Git LFS pointer") });

  const { assets } = await import(join(cwd, "src/assets.ts"));
  const server = { middlewareMode: true, ws: false, watch: null };
  const vite = await createServer({
    root: cwd,
    configFile: false,
    cacheDir: join(cwd, "cache"),
    plugins: [publicFiles()],
    server,
  });
  const http = createHttp(vite.middlewares);
  await new Promise((resolve) => http.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => vite.close().then(() => http.close()));
  const get = (url) => fetch(`http://127.0.0.1:${http.address().port}${url}`);
  for (const name of NAMES) {
    const { url } = assets.resolve(name.normalize().slice(0, -5));
    expect((await (await get(url)).json()).extras).toBe(name);
  }
  for (const url of ["/.hidden%23", "/%23%2f..%2f..%2fCREDITS.md"]) expect((await get(url)).ok).toBe(false);

  // Git on Windows checks it out so.
  const module = join(cwd, "src/assets.ts");
  writeFileSync(module, readFileSync(module, "utf8").replaceAll("\n", "\r\n"));
  writeFileSync(join(cwd, "public/assets/import.json"), '{ "ignore": ["big.glb"] }');
  expect((await runCli([...args, "--check"], { cwd })).code).toBe(0);
  writeFileSync(join(cwd, "public/assets/100%.gltf"), triangle({ nodes: [{ mesh: 0, scale: [2, 2, 2] }] }));
  const check = await runCli([...args, "--check", "--json"], { cwd });
  expect([check.code, JSON.parse(check.stdout)]).toMatchObject([1, { stale: ["src/assets.ts"], written: [] }]);
});

test("it leaves somebody else's file alone", async () => {
  const cwd = folderOf({ "art/a.gltf": triangle(), "game.ts": "mine" });
  const { code, stderr } = await runCli(["assets", "art", "--out", "game.ts"], { cwd });
  expect([code, stderr, readFileSync(join(cwd, "game.ts"), "utf8")]).toEqual([
    1,
    expect.stringContaining("left alone"),
    "mine",
  ]);
});
