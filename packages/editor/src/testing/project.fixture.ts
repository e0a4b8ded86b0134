import { onTestFinished } from "bun:test";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { editorHostPlugin } from "@jgengine/node/editorHostPlugin";
import { generatedKit, MODELS } from "../../../navbake/src/levels.fixture.js";
import { openPage, waitFrames } from "../../../shell/src/testing/pages.fixture.js";

const HTML = `<body style="margin:0"><div id="game" style="height:100vh"></div><script type="module" src="/app.js"></script>`;
let script = "";

/** Puts the shared models in a folder, or stand-ins of the same names and sizes. */
async function addModels(folder) {
  if (existsSync(MODELS)) return cpSync(MODELS, folder, { recursive: true });
  console.warn(
    `There are no models in ${MODELS}, so generated ones stand in. Set JGENGINE_MODELS to use the real ones.`,
  );
  const { floor, wall, stairs, doorway } = await generatedKit();
  const files = { floor_tile_large: floor, wall, stairs, wall_doorway: doorway };
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, `${name}.glb`), bytes);
}

/** Runs in the page. What is drawn outside frames, such as filtered skies and the assets' pictures, is slow in software, as are clearing and smoothing. */
function skipPictures() {
  const gl = WebGL2RenderingContext.prototype;
  for (const name of ["drawArrays", "drawElements", "clear", "blitFramebuffer", "generateMipmap"]) {
    const draw = gl[name];
    gl[name] = function (...args) {
      if (globalThis.watchers > 0) draw.apply(this, args);
    };
  }
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { ...options, antialias: false });
  };
}

/** Serves a new project through the real endpoint. `scene` is what its document starts as, and `pictures` is for screenshots. */
export async function serveProject(
  browser,
  { scene, models = false, pictures = false, viewport = { width: 1100, height: 700 } },
) {
  const args = ["build", `${import.meta.dir}/app.fixture`, "--define", 'process.env.NODE_ENV="development"'];
  script ||= await new Response(Bun.spawn([process.execPath, ...args]).stdout).text();
  if (!script) throw new Error("The page could not be bundled.");
  const root = mkdtempSync(join(tmpdir(), "jgengine-editor-"));
  for (const folder of ["src", "public/assets"]) mkdirSync(join(root, folder), { recursive: true });
  const file = join(root, "src/scene.json");
  if (scene) writeFileSync(file, JSON.stringify({ version: 1, ...scene }));
  if (models) await addModels(join(root, "public/assets"));

  const http = createServer();
  const use = (endpoint) =>
    http.on("request", (request, response) =>
      endpoint(request, response, () => {
        const [type, body] = request.url === "/app.js" ? ["text/javascript", script] : ["text/html", HTML];
        response.writeHead(200, { "content-type": `${type}; charset=utf-8` }).end(body);
      }),
    );
  editorHostPlugin().configureServer({ config: { root }, middlewares: { use } });
  await once(http.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    http.close().closeAllConnections();
    rmSync(root, { recursive: true });
  });
  const context = await browser.newContext({ viewport, deviceScaleFactor: pictures ? 1 : 0.25 });
  if (!pictures) await context.addInitScript(skipPictures);
  const errors = [];
  return {
    errors,
    saved: () => readFileSync(file, "utf8"),
    open: (query = "") => openPage(context, `http://127.0.0.1:${http.address().port}/${query}`, errors),
  };
}

/** The hands of an author. A place is `[x, z]` at a height of 0, or `[x, y, z]`. */
export function authorOn(page) {
  async function moveTo(place) {
    const point = place.length === 2 ? [place[0], 0, place[1]] : place;
    await page.mouse.move(...(await page.evaluate((point) => onScreen(point), point)));
  }

  async function drag(...places) {
    await moveTo(places[0]);
    await page.mouse.down();
    for (const place of places.slice(1)) await moveTo(place);
    await page.mouse.up();
    await waitFrames(page, 1);
  }

  const waitForEditor = () => page.locator(".jge-canvas canvas[data-ready]").waitFor();
  return {
    moveTo,
    drag,
    click: (place) => drag(place),
    press: (key) => page.keyboard.press(key),
    waitForEditor,
    async openEditor() {
      await page.locator(".jg-host canvas[data-ready]").waitFor();
      await page.keyboard.press("F2");
      await waitForEditor();
    },
    section: (name) => page.evaluate((name) => editor().session.section(name), name),
    selection: () => page.evaluate(() => editor().session.selection()),
  };
}
