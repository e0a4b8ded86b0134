import { onTestFinished } from "bun:test";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { crc32, deflateSync } from "node:zlib";
import { openPage } from "../testing/pages.fixture.js";

const HTML = `<!doctype html><link rel="icon" href="data:,"><body style="margin:0"><div id="game" style="height:100vh"></div><script type="module" src="/js/app.js"></script>`;
const LIBS = join(dirname(Bun.resolveSync("three/addons/loaders/DRACOLoader.js", import.meta.dir)), "../libs");

/** A PNG of 64 rows, whose upper half has one colour and whose lower half has another. */
export function png(upper, lower = upper) {
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    const [length, check] = [data.length, crc32(body)].map((value) =>
      Buffer.from(Uint32Array.of(value).buffer).reverse(),
    );
    return Buffer.concat([length, body, check]);
  };
  const rows = Array.from({ length: 64 }, (_, row) => [0, ...(row < 32 ? upper : lower)]);
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.of(0, 0, 0, 1, 0, 0, 0, 64, 8, 2, 0, 0, 0)),
    chunk("IDAT", deflateSync(Buffer.from(rows.flat()), { level: 0 })),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

/** A glTF file whose nodes each have a white, upright square of 2 m that faces +Z. */
export function squares({ nodes = [{}], image, skinned = false } = {}) {
  const arrays = {
    POSITION: ["VEC3", Float32Array.of(-1, 0, 0, 1, 0, 0, 1, 2, 0, -1, 2, 0)],
    NORMAL: ["VEC3", Float32Array.of(0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1)],
    TEXCOORD_0: ["VEC2", Float32Array.of(0, 1, 1, 1, 1, 0, 0, 0)],
    ...(skinned && {
      JOINTS_0: ["VEC4", new Uint16Array(16)],
      WEIGHTS_0: ["VEC4", Float32Array.from({ length: 16 }, (_, i) => +(i % 4 === 0))],
    }),
  };
  const all = [...Object.values(arrays), ["SCALAR", Uint16Array.of(0, 1, 2, 0, 2, 3)]];
  const meshNodes = nodes.map((node) => ({ mesh: 0, ...(skinned && { skin: 0 }), ...node }));
  const allNodes = skinned ? [...meshNodes, { name: "bone" }] : meshNodes;
  const attributes = Object.fromEntries(Object.keys(arrays).map((name, index) => [name, index]));
  return JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [...allNodes.keys()] }],
    nodes: allNodes,
    skins: skinned ? [{ joints: [nodes.length] }] : undefined,
    meshes: [{ primitives: [{ attributes, indices: all.length - 1, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { metallicFactor: 0, baseColorTexture: image && { index: 0 } } }],
    ...(image && { textures: [{ source: 0 }], images: [{ uri: image }] }),
    buffers: all.map(([, { buffer, byteLength }]) => ({
      byteLength,
      uri: `data:application/octet-stream;base64,${Buffer.from(buffer).toString("base64")}`,
    })),
    bufferViews: all.map(([, { byteLength }], buffer) => ({ buffer, byteLength })),
    accessors: all.map(([type, array], bufferView) => ({
      type,
      bufferView,
      componentType: array instanceof Float32Array ? 5126 : 5123,
      count: type === "SCALAR" ? 6 : 4,
      ...(bufferView === 0 && { min: [-1, 0, 0], max: [1, 2, 0] }),
    })),
  });
}

/** One of the files that `files/generate.fixture.mjs` wrote. */
export const compressed = (name) => readFileSync(join(import.meta.dir, "files", name));

/** Opens the page, with some files and three's decoders beside it. `requests` lists every URL that it asks for. */
export async function openGallery(
  browser,
  files,
  viewport = { width: 160, height: 120 },
  entry = `${import.meta.dir}/page.fixture.ts`,
) {
  const args = ["build", entry, "--define", 'process.env.NODE_ENV="development"'];
  const script = await new Response(Bun.spawn([process.execPath, ...args]).stdout).text();
  const fetch = ({ url }) => {
    const path = new URL(url).pathname.slice(1);
    if (path === "") return new Response(HTML, { headers: { "content-type": "text/html" } });
    if (path === "js/app.js") return new Response(script, { headers: { "content-type": "text/javascript" } });
    if (path.startsWith("libs/")) return new Response(Bun.file(join(LIBS, path.slice(5))));
    return new Response(files[path], { status: path in files ? 200 : 404 });
  };
  const http = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch });
  onTestFinished(() => http.stop(true));
  const context = await browser.newContext({ viewport });
  const [errors, warnings, requests] = [[], [], []];
  context.on("request", (request) => requests.push(request.url().replace(http.url.href, "/")));
  context.on("console", (message) => message.text().startsWith("JGengine") && warnings.push(message.text()));
  const page = await openPage(context, http.url.href, errors);
  return { page, errors, warnings, requests };
}
