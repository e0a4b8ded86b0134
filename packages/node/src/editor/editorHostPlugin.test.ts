import { afterEach, describe, expect, test } from "bun:test";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { importAssetFile, loadEditorManifest, saveToProject } from "@jgengine/core/devtools/saveEndpoint";
import { listen } from "../listen.js";
import { editorHostPlugin } from "./editorHostPlugin.js";
import { refusalOf } from "./editorRequests.js";
import { replaceFile } from "./projectFiles.js";

const cleanups = [];
afterEach(() => {
  for (const cleanup of cleanups.splice(0)) cleanup();
});

const SCENE = "game/src/scene.json";
const titled = (title) => `{\n  "version": 1,\n  "meta": {\n    "title": "${title}"\n  }\n}\n`;

/** Serves the project `game` of a new folder, to which all paths are relative. */
async function serve(files = {}, options = {}) {
  const base = mkdtempSync(join(tmpdir(), "jg-editor-"));
  const at = (path) => join(base, path);
  function write(path, text) {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), text);
  }
  mkdirSync(at("game"));
  for (const [path, text] of Object.entries(files)) write(path, text);
  const server = createServer();
  const plugin = editorHostPlugin(options);
  const use = (handle) =>
    server.on("request", (asked, answer) => handle(asked, answer, () => answer.writeHead(404).end()));
  plugin.configureServer({ config: { root: at("game") }, middlewares: { use } });
  await listen(server, 0, "127.0.0.1");
  cleanups.push(() => {
    server.closeAllConnections();
    server.close();
    rmSync(base, { recursive: true });
  });
  const { port } = server.address();
  const url = `http://127.0.0.1:${port}/__jgengine`;
  const raw = (path, headers = {}, body = undefined) =>
    new Promise((resolve, reject) => {
      const method = body === undefined ? "GET" : "POST";
      request({ host: "127.0.0.1", port, path, method, headers }, async (answer) => {
        resolve({ status: answer.statusCode, text: Buffer.concat(await Array.fromAsync(answer)).toString() });
      })
        .on("error", reject)
        .end(body);
    });
  const save = (json, revision, gameId = "game") =>
    saveToProject({ kind: "editor-document", gameId, json, revision }, url);
  return {
    at,
    write,
    plugin,
    port,
    url,
    raw,
    save,
    read: (path) => readFileSync(at(path), "utf8"),
    manifest: () => loadEditorManifest(url),
  };
}

describe("a scene", () => {
  test("is created, read back, and saved again as canonical text with the file's line ends and mode", async () => {
    const { at, manifest, save, read, write } = await serve();
    expect(await manifest()).toEqual({
      gameId: "game",
      path: "src/scene.json",
      json: null,
      revision: null,
      assets: [],
      problems: [],
    });
    const { revision } = await save('{"meta":{"title":"é"},"version":1}', null);
    expect(await manifest()).toMatchObject({ json: titled("é"), revision });
    write(SCENE, `\ufeff${titled("a").replaceAll("\n", "\r\n")}`);
    chmodSync(at(SCENE), 0o600);
    expect(await save(titled("b"), (await manifest()).revision)).toMatchObject({ ok: true, path: "src/scene.json" });
    expect(read(SCENE)).toBe(titled("b").replaceAll("\n", "\r\n"));
    expect([readdirSync(at("game/src")), statSync(at(SCENE)).mode & 0o777]).toEqual([["scene.json"], 0o600]);
  });

  test("that changed underneath is kept until the author overwrites it knowingly", async () => {
    const { manifest, save, read, write } = await serve({ [SCENE]: titled("a") });
    const { revision } = await manifest();
    write(SCENE, titled("b"));
    expect((await save(titled("c"))).reason).toBe("changed-on-disk");
    const refused = await save(titled("c"), revision);
    expect([refused.reason, read(SCENE)]).toEqual(["changed-on-disk", titled("b")]);
    expect([(await save(titled("c"), refused.revision)).ok, read(SCENE)]).toEqual([true, titled("c")]);
    expect((await save(titled("c"), refused.revision)).ok).toBe(true);
  });

  test("that changes during the write is kept too", async () => {
    const { at, read } = await serve({ [SCENE]: "theirs" });
    for (const expected of [null, Buffer.from("former")])
      expect(await replaceFile(at(SCENE), Buffer.from("ours"), expected)).toBe(false);
    expect([read(SCENE), readdirSync(at("game/src"))]).toEqual(["theirs", ["scene.json"]]);
  });

  test("saved from several pages at once takes one of them whole", async () => {
    const { save, read } = await serve();
    const titles = ["a", "b", "c", "d"];
    const answers = await Promise.all(titles.map((title) => save(titled(title), null)));
    expect(titles.filter((_, at) => answers[at].ok).map(titled)).toEqual([read(SCENE)]);
  });

  test("saved by several servers at once takes one of them, and tells the others", async () => {
    const { at, read, write } = await serve();
    const texts = [..."abcdef"];
    for (let round = 0; round < 3; round++) {
      write(SCENE, "former");
      const saved = await Promise.all(
        texts.map((text) => replaceFile(at(SCENE), Buffer.from(text), Buffer.from("former"))),
      );
      expect(texts.filter((_, at) => saved[at])).toEqual([read(SCENE)]);
    }
  });

  test("that is read-only, or not in UTF-8, is left alone", async () => {
    const { at, save, write, manifest } = await serve();
    const reasonOver = async (bytes, mode) => {
      write(SCENE, bytes);
      chmodSync(at(SCENE), mode);
      const { reason } = await save(titled("b"), (await manifest()).revision);
      expect(readFileSync(at(SCENE))).toEqual(bytes);
      return reason;
    };
    expect(await reasonOver(Buffer.from(titled("é"), "latin1"), 0o644)).toBe("broken-on-disk");
    expect(await reasonOver(Buffer.from(titled("a")), 0o444)).toBe("read-only");
  });

  test("that is broken is never overwritten, and a broken one is never written", async () => {
    const broken = '{\n<<<<<<< HEAD\n  "version": 1\n}';
    const { manifest, save, read, write } = await serve({ [SCENE]: broken });
    const { json, revision } = await manifest();
    expect(await save(titled("a"), revision)).toMatchObject({
      reason: "broken-on-disk",
      detail: expect.stringContaining("Line 2"),
    });
    expect([json, read(SCENE)]).toEqual([broken, broken]);
    write(SCENE, titled("a"));
    expect([(await save(broken, (await manifest()).revision)).reason, read(SCENE)]).toEqual([
      "bad-document",
      titled("a"),
    ]);
  });

  test("reloads the page only when something else changed it", async () => {
    const { at, plugin, save, write } = await serve();
    await save(titled("a"), null);
    const update = (path) => plugin.hotUpdate({ file: at(path) });
    expect([await update(SCENE), await update("game/src/game.ts")]).toEqual([[], undefined]);
    for (const title of ["b", "a"]) {
      write(SCENE, titled(title));
      expect(await update(SCENE)).toBeUndefined();
    }
  });
});

describe("the guards", () => {
  const body = JSON.stringify({ kind: "editor-document", gameId: "game", json: titled("a") });
  const json = { "content-type": "application/json" };

  test("refuse other pages, other names, proxies, forms and bad bodies", async () => {
    const { at, port, raw, save } = await serve({}, { maxBytes: 1000 });
    const reasonOf = async (headers, sent = body) =>
      JSON.parse((await raw("/__jgengine/save", { ...json, ...headers }, sent)).text).reason;
    for (const origin of ["https://site.example", "null", `http://127.0.0.1:${port + 1}`])
      expect(await reasonOf({ origin })).toBe("bad-origin");
    expect(await reasonOf({ "sec-fetch-site": "cross-site" })).toBe("bad-origin");
    expect(await reasonOf({ host: `site.example:${port}`, origin: `http://site.example:${port}` })).toBe("bad-host");
    expect(await reasonOf({ "x-forwarded-for": "192.0.2.1" })).toBe("not-loopback");
    expect(await reasonOf({ "content-type": "text/plain" })).toBe("bad-request");
    for (const sent of ["{", "null", '{"gameId":"game"}', '{"gameId":"game","kind":"tunables","deltas":[null]}'])
      expect(await reasonOf({}, sent)).toBe("bad-request");
    expect((await save(titled("a".repeat(100_000)))).reason).toBe("too-large");
    expect((await save(titled("a"), null, "other")).reason).toBe("wrong-game");
    expect((await raw("/__jgengine/manifest", { origin: "https://site.example" })).status).toBe(403);
    expect(readdirSync(at("game"))).toEqual([]);
    expect(await reasonOf({ origin: `http://127.0.0.1:${port}` })).toBeUndefined();
  });

  test("refuse a server that listens beyond loopback, and a peer that is elsewhere", () => {
    const reasonOf = (address, remoteAddress) =>
      refusalOf({ socket: { remoteAddress }, headers: { host: "[::1]:5173" } }, { address })?.answer.reason;
    expect([reasonOf("0.0.0.0", "127.0.0.1"), reasonOf("::", "::1"), reasonOf("::1", "192.0.2.1")]).toEqual(
      Array(3).fill("not-loopback"),
    );
    expect(reasonOf("::1", "::1")).toBeUndefined();
  });

  test("follow no link out of the project, and keep one inside it", async () => {
    const { at, url, save, raw, read, manifest } = await serve({
      "other/a.png": "secret",
      "game/maps/one.json": titled("a"),
    });
    mkdirSync(at("game/public/assets"), { recursive: true });
    for (const link of ["game/src", "game/public/assets/out"]) symlinkSync(at("other"), at(link));
    symlinkSync(at("other/new.png"), at("game/public/assets/new.png"));
    expect((await save(titled("b"))).reason).toBe("outside-project");
    for (const name of ["out/deep/b.png", "new.png"])
      expect((await importAssetFile(name, Buffer.from("x"), url)).reason).toBe("outside-project");
    for (const path of ["out/a.png", "../../../other/a.png", "..%2F..%2F..%2Fother/a.png", "%"])
      expect((await raw(`/assets/${path}`)).status).toBe(404);
    expect(readdirSync(at("other"))).toEqual(["a.png"]);
    rmSync(at("game/src"));
    mkdirSync(at("game/src"));
    symlinkSync(at("game/maps/one.json"), at(SCENE));
    await save(titled("b"), (await manifest()).revision);
    expect(read("game/maps/one.json")).toBe(titled("b"));
    const stray = editorHostPlugin({ scene: "../scene.json" });
    expect(() => stray.configureServer({ config: { root: at("game") } })).toThrow("outside the project");
  });
});

describe("assets", () => {
  const corners = Buffer.from(new Float32Array([0, 0, 0, 200, 0, 0, 0, 100, 50]).buffer);
  const model = JSON.stringify({
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3", min: [0, 0, 0], max: [200, 100, 50] }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36, uri: `data:application/octet-stream;base64,${corners.toString("base64")}` }],
  });

  test("are imported, measured and served, and a bad one is named", async () => {
    const spec = JSON.stringify({ version: 1, rules: [{ match: "**", space: { units: "cm" }, license: "CC0-1.0" }] });
    const { url, raw, manifest, save } = await serve({
      "game/public/assets/import.json": spec,
      "game/public/assets/cut.glb": "glTF\x02\0\0\0\x7f\0\0\0",
    });
    const name = "props/Café & bar.GLTF";
    expect(await importAssetFile(name, Buffer.from(model), url)).toEqual({ ok: true, path: `public/assets/${name}` });
    const { assets, problems } = await manifest();
    expect(assets).toMatchObject([
      { space: { units: "cm" }, bounds: { min: [0, 0, 0], max: [2, 1, 0.5] }, license: "CC0-1.0" },
    ]);
    expect(problems.map(({ file }) => file)).toEqual(["cut.glb"]);
    expect(await raw(assets[0].url)).toEqual({ status: 200, text: model });
    expect((await save(JSON.stringify({ version: 1, assets }))).ok).toBe(true);
  });

  test("never replace another file, nor take a name that is no asset's", async () => {
    const { at, url } = await serve({ "game/public/assets/a.png": "one" });
    const reasonOf = async (name, text = "two") => (await importAssetFile(name, Buffer.from(text), url)).reason;
    expect([await reasonOf("a.png"), await reasonOf("a.png", "one"), await reasonOf("page.html")]).toEqual([
      "name-taken",
      undefined,
      "not-an-asset",
    ]);
    for (const name of [
      "",
      "../b.png",
      "/b.png",
      "..\\b.png",
      ".git/b.png",
      "b\0.png",
      "NUL.png",
      `${"b".repeat(300)}.png`,
    ])
      expect(await reasonOf(name)).toBe("bad-name");
    expect(readdirSync(at("game"), { recursive: true })).toHaveLength(3);
  });

  test("never take a name that another system could not tell from one that is there", async () => {
    const { url } = await serve({ "game/public/assets/Kit/caf\u00e9.png": "one" });
    const answerTo = (name) => importAssetFile(name, Buffer.from("two"), url);
    for (const name of ["Kit/CAF\u00c9.PNG", "kit/cafe\u0301.png"])
      expect(await answerTo(name)).toMatchObject({ reason: "name-taken", path: "public/assets/Kit/caf\u00e9.png" });
    expect(await answerTo("kit/other.bin")).toEqual({ ok: true, path: "public/assets/Kit/other.bin" });
  });

  test("that cannot be used stay out of the folder, so that a mended one can take the name", async () => {
    const { at, url } = await serve();
    const answerTo = (name, bytes) => importAssetFile(name, Buffer.from(bytes), url);
    const naming = (uri, more = "") => model.replace(/"data:[^"]*"\}\]/, `"${uri}"}]${more}`);
    for (const [name, bytes, cause] of [
      ["kit/a.gltf", model.slice(0, 200), "cut off"],
      ["kit/a.gltf", naming("a.bin"), 'Its buffer "a.bin" is missing'],
      ["kit/a.png", "<html>Not found</html>", "an HTML page"],
    ])
      expect(await answerTo(name, bytes)).toMatchObject({ reason: "unusable", detail: expect.stringContaining(cause) });
    expect(readdirSync(at("game"))).toEqual([]);
    expect((await answerTo("kit/a.bin", corners)).ok).toBe(true);
    // It can be drawn without its texture.
    expect((await answerTo("kit/a.gltf", naming("a.bin", ',"images":[{"uri":"a.png"}]'))).ok).toBe(true);
  });

  test("are measured again when their bytes change", async () => {
    const { manifest, write } = await serve();
    for (const scale of [1, 2, 1]) {
      write("game/public/assets/a.gltf", model.replace('"mesh":0', `"mesh":0,"scale":[${scale},1,1]`));
      expect((await manifest()).assets[0].bounds.max[0]).toBe(200 * scale);
    }
  });

  test("outside the project are listed and served, but not added to", async () => {
    const { at, url, raw, manifest } = await serve(
      { "models/a.gltf": model },
      { assets: "../models", assetUrl: "/kit" },
    );
    expect((await manifest()).assets).toMatchObject([{ id: "a", url: "/kit/a.gltf" }]);
    expect((await raw("/kit/a.gltf")).text).toBe(model);
    expect((await raw("/kit/a.gltf", { host: "site.example" })).status).toBe(404);
    expect((await importAssetFile("b.png", Buffer.from("x"), url)).reason).toBe("outside-project");
    expect(existsSync(at("models/b.png"))).toBe(false);
  });
});

test("tuned values go into the project's own source, and those that cannot are named", async () => {
  const source = "\ufeffexport const HERO = { speed: 4, jump: 2 * 3 }; // é\r\n";
  const copies = ["game/node_modules/a/index.js", "game/dist/game.js", "game/src/game.test.ts", "other/game.ts"];
  const { at, url, read } = await serve(
    Object.fromEntries(["game/src/game.ts", ...copies].map((path) => [path, source])),
  );
  symlinkSync(at("other"), at("game/src/linked"));
  const tune = (...keys) =>
    saveToProject(
      { kind: "tunables", gameId: "game", deltas: keys.map((key) => ({ table: "HERO", key, value: 5.5 })) },
      url,
    );
  expect(await tune("speed", "jump")).toMatchObject({
    ok: true,
    paths: ["src/game.ts"],
    skipped: [{ key: "jump", reason: "not-a-literal" }],
  });
  expect(["game/src/game.ts", ...copies].map(read)).toEqual([source.replace("4", "5.5"), ...copies.map(() => source)]);
  expect(await tune("jump")).toMatchObject({ ok: false, reason: "nothing-written" });
});

test("tuned values reach a folder of source that is named like one of output", async () => {
  const [file, source] = ["game/src/build/costs.ts", "export const COSTS = { wall: 4 };"];
  const { url, read } = await serve({ [file]: source, "game/build/costs.js": source });
  await saveToProject({ kind: "tunables", gameId: "game", deltas: [{ table: "COSTS", key: "wall", value: 5 }] }, url);
  expect(read(file)).toBe(source.replace("4", "5"));
});

test("a server without the plugin is told from one that refuses", async () => {
  const { url } = await serve();
  await expect(loadEditorManifest(`${url}-not`)).rejects.toThrow("Add editorHostPlugin()");
  expect(() => editorHostPlugin({ asset: "models" })).toThrow('The nearest is "assets"');
});
