import { expect, onTestFinished } from "bun:test";
import { browserTest } from "../../../../scripts/testing/chromium.fixture.js";
import { openPage } from "../testing/pages.fixture.js";
import { DARK, postStages, skiesAndFog } from "./pictureChecks.fixture.js";
import { SKY_FILES } from "./skyFiles.fixture.js";

const HTML = `<body style="margin:0"><div id="game" style="height:100vh"></div><script type="module" src="/app.fixture.js"></script>`;
const BASE = { camera: { rig: "orbit", tilt: 0.1, distance: 9 }, ground: { color: "#888", cellSize: 8 } };

async function open(browser) {
  const define = { "process.env.NODE_ENV": '"development"' };
  const { outputs } = await Bun.build({ entrypoints: [`${import.meta.dir}/app.fixture.ts`], splitting: true, define });
  const files = { ...SKY_FILES, ...Object.fromEntries(outputs.map((file) => [file.path.slice(1), file])) };
  const scripts = [];
  async function fetch({ url }) {
    const path = new URL(url).pathname;
    if (path.endsWith(".js")) scripts.push(await files[path].text());
    return files[path] ? new Response(files[path]) : new Response(HTML, { headers: { "content-type": "text/html" } });
  }
  const http = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch });
  onTestFinished(() => http.stop(true));
  const errors = [];
  const page = await openPage(
    await browser.newContext({ viewport: { width: 160, height: 120 } }),
    http.url.href,
    errors,
  );
  const show = (config, tier = "auto") => page.evaluate((args) => window.show(...args), [{ ...BASE, ...config }, tier]);
  return { page, errors, scripts, show, draw: () => page.evaluate(() => window.draw()) };
}

browserTest(
  "tiers, skies, fog, lights and looks each have their effect, and outlive a lost context",
  async (browser) => {
    const { page, errors, scripts, show, draw } = await open(browser);
    const sun = () =>
      page.evaluate(() => {
        const { type, shadow } = three().scene.getObjectByName("sun");
        return [type, shadow.mapSize.x, three().gl.getPixelRatio()];
      });
    const pick = async (graphics, type) => {
      await page.evaluate((graphics) => settings.set({ graphics }), graphics);
      await page.waitForFunction((type) => three().scene.getObjectByName("sun").type === type, type);
    };

    const wall = { parts: [{ shape: "box", size: [30, 12, 1], position: [0, 6, 4], color: "#888" }] };
    await show({
      environment: { sunDirection: [0, 1, 1], ambientIntensity: 0, fogDensity: 0.01 },
      objectModels: { crate: wall },
      graphics: {
        low: { shadowMapSize: 0 },
        medium: { shadowMapSize: 256 },
        high: { shadowMapSize: 256, renderScale: 0.5 },
      },
    });
    expect(await sun()).toEqual(["DirectionalLight", 0, 1]);
    expect(await page.evaluate(() => three().scene.fog.density)).toBe(0.01);
    const lit = (await draw()).ground[0];
    await pick("high", "SunLight");
    expect(await sun()).toEqual(["SunLight", 256, 0.5]);
    expect((await draw()).ground[0]).toBeLessThan(lit - 15);
    await pick("medium", "DirectionalLight");
    expect((await draw()).ground[0]).toBeLessThan(lit - 15);

    // The stored tier outlives the game, and on "medium" the gradient would pass for a picture that has loaded.
    await page.evaluate(() => settings.set({ graphics: "auto" }));
    await skiesAndFog({ page, show, draw });

    await page.evaluate(
      ([base, dark]) => {
        const lamp = { type: "spot", position: [0, 3, 0], color: "#00f", intensity: 90, angle: 1.4 };
        return window.show(
          {
            ...base,
            environment: {
              ...dark,
              source: { kind: "hdri", url: "/missing.hdr" },
              skyColor: "#ff0",
              horizonColor: "#ff0",
            },
            lights: {
              budget: 1,
              world: [{ position: [0, 4, -4], color: "#f00", intensity: 90 }],
              entities: { lamp: { ...lamp, when: ({ meta }) => !meta?.isOff } },
            },
          },
          "auto",
        );
      },
      [BASE, DARK],
    );
    await page.waitForFunction(() => textureErrors().length > 0);
    expect(await page.evaluate(() => textureErrors())).toMatchObject([{ url: "/missing.hdr", count: 1 }]);
    const red = await draw();
    const programs = () => page.evaluate(() => three().gl.info.programs.map(({ id }) => id));
    const compiled = await programs();
    await page.evaluate(() => world.ctx.scene.entity.spawn("lamp", { id: "lamp", position: [0, 0, -1] }));
    const blue = await draw();
    expect(red.sky[0]).toBeGreaterThan(red.sky[2] + 80);
    expect(red.ground[0]).toBeGreaterThan(red.ground[2] + 30);
    expect(blue.ground[2]).toBeGreaterThan(blue.ground[0] + 30);
    await page.evaluate(() => world.ctx.scene.entity.update("lamp", { meta: { isOff: true } }));
    expect((await draw()).ground[2]).toBeCloseTo(red.ground[2], -0.5);
    expect(await programs()).toEqual(compiled);
    expect(scripts.some((script) => script.includes("EffectComposer"))).toBe(false);

    await postStages({ page, show });

    await page.evaluate(() => Object.assign(window, { filtersSkies: true }).filtersSkies);
    await show({
      look: "cinematic",
      postProcessing: { grade: { saturation: 0 } },
      environment: { ...DARK, source: { kind: "hdri", url: "/red.hdr", intensity: 4 }, shadows: false },
      graphics: { low: { postStages: { bloom: true } } },
    });
    await page.waitForFunction(() => three().scene.environment && !three().gl.autoClear);
    const grey = await draw();
    expect(Math.abs(grey.sky[0] - grey.sky[2])).toBeLessThan(2);
    expect(grey.ground[0]).toBeGreaterThan(40);
    const counts = () => page.evaluate(() => ({ ...three().gl.info.memory }));
    const before = await counts();
    await page.evaluate(async () => {
      const { gl } = three();
      const after = (name) => new Promise((done) => gl.domElement.addEventListener(name, () => setTimeout(done, 50)));
      gl.forceContextLoss();
      await after("webglcontextlost");
      gl.forceContextRestore();
      await after("webglcontextrestored");
    });
    expect((await draw()).ground[0]).toBeCloseTo(grey.ground[0], -0.5);
    expect(await counts()).toEqual(before);
    expect(errors).toEqual([]);
  },
  120_000,
);
