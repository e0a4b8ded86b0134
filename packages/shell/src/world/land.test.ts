import { expect, onTestFinished } from "bun:test";
import { browserTest } from "../../../../scripts/testing/chromium.fixture.js";
import { openPage, readPixels, waitForPixels, waitFrames } from "../testing/pages.fixture.js";

const HTML = `<body style="margin:0"><div id="game" style="height:100vh"></div><script type="module" src="/app.js"></script>`;
const FAR = 100_000;
const mostly = (channel) => (rgb) => rgb.every((value, at) => at === channel || value < 0.95 * rgb[channel]);
const [isRed, isGreen, isBlue] = [0, 1, 2].map(mostly);

browserTest(
  "ground, roads, pads and scatter are drawn 100 km out, as are detail textures, biomes, grids and weather",
  async (browser) => {
    const { outputs } = await Bun.build({ entrypoints: [`${import.meta.dir}/landApp.fixture.ts`] });
    const fetch = ({ url }) =>
      url.endsWith(".js") ? new Response(outputs[0]) : new Response(HTML, { headers: { "content-type": "text/html" } });
    const http = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch });
    onTestFinished(() => http.stop(true));
    const errors = [];
    const page = await openPage(
      await browser.newContext({ viewport: { width: 160, height: 120 } }),
      http.url.href,
      errors,
    );
    const show = (name) => page.evaluate((name) => window.show(name), name);
    const goTo = (x, z) => page.evaluate((at) => window.goTo(...at), [x, z]);
    const chunks = () => page.evaluate(() => three().scene.getObjectByName("ground").children.length);

    await show("farRoad");
    await waitForPixels(page, isGreen, 0.99);
    const atHome = await chunks();
    await goTo(FAR, 0);
    // Not one pixel of grass shows through the road.
    await waitForPixels(page, isRed, 1);
    await goTo(FAR + 200, 0);
    await waitForPixels(page, isBlue, 1);
    await goTo(FAR - 200, 0);
    await waitForPixels(page, isBlue, 0.5, 0.995);
    expect(await chunks()).toBeLessThan(2 * atHome);

    await show("tinted");
    await waitForPixels(page, isBlue, 0.99);
    await show("untinted");
    await page.waitForFunction(
      () => "GROUND_PICTURE" in three().scene.getObjectByName("ground").children[0].material.defines,
    );
    await waitFrames(page, 1);
    await waitForPixels(page, isGreen, 0.99);

    await show("biomes");
    await goTo(0, -300);
    await waitForPixels(page, isRed, 0.99);
    await goTo(0, 300);
    await waitForPixels(page, (rgb) => Math.max(...rgb) < 10, 0.99);
    await goTo(0, 0);
    await waitForPixels(page, isGreen, 0.99);

    await show("tilemap");
    await waitForPixels(page, isRed, 0.99);
    await show("plots");
    await waitForPixels(page, isBlue, 0.99);
    await show("voxel");
    await waitForPixels(page, isGreen, 0.99);
    const remeshed = await page.evaluate(async () => {
      const { children } = three().scene.getObjectByName("voxel");
      const before = [...children];
      dig([3, 1, 3], [3, 1, 3]);
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      return before.filter((mesh) => !mesh.parent).map((mesh) => mesh.position.toArray());
    });
    expect(remeshed).toEqual([[0, 0, 0]]);
    await page.evaluate(() => dig([-30, 1, -30], [30, 1, 30]));
    await waitForPixels(page, isRed, 0.99);

    await show("weather");
    await goTo(FAR + 200, 0);
    await waitForPixels(page, isRed, 0.2);
    await goTo(FAR + 400, 0);
    await waitForPixels(page, isBlue, 0.05);
    await goTo(FAR + 600, 0);
    await waitForPixels(page, isRed, 0.02);
    await goTo(FAR + 800, 0);
    await waitForPixels(page, isGreen, 0.99);
    // The ground is at the sea's level, so water shows just where `heightAt` is above 0.
    await goTo(FAR, 0);
    await waitForPixels(page, isBlue, 0.05, 0.95);
    await page.waitForFunction((far) => Math.abs(three().camera.position.x - far) < 0.01, FAR);
    const [pixels, heights] = [await readPixels(page), await page.evaluate(() => seaUnderPixels(96, 64))];
    // Water is white where the sun glints on it, so it is told by hiding the grass.
    const clear = heights.flatMap((y, at) => (Math.abs(y) > 0.05 ? [y < 0 === isGreen(pixels[at])] : []));
    expect(clear.filter(Boolean).length / clear.length).toBeGreaterThan(0.99);

    await show("night");
    await waitForPixels(page, (rgb) => Math.max(...rgb) < 90, 1);
    expect(errors).toEqual([]);
  },
);
