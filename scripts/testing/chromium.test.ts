import { expect } from "bun:test";
import { browserTest } from "./chromium.fixture.js";

browserTest("the test browser draws with WebGL2", async (browser) => {
  const page = await browser.newPage();
  const pixel = await page.evaluate(() => {
    const gl = document.createElement("canvas").getContext("webgl2");
    const rgba = new Uint8Array(4);
    gl.clearColor(1, 0, 1, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
    return [...rgba];
  });
  expect(pixel).toEqual([255, 0, 255, 255]);
});
