// Checks of skies, fog and the stages of a look, for look.test.ts.
import { expect } from "bun:test";

export const DARK = { sunIntensity: 0, ambientIntensity: 0, shadows: false };
const hueOf = (rgb) => [..."rgb"].filter((_, i) => rgb[i] > 30).join("");

/** The ground is unlit, so any colour on it is fog. */
export async function skiesAndFog({ page, show, draw }) {
  async function huesUnder(source, more) {
    await show({ environment: { ...DARK, source, skyColor: "#00f", horizonColor: "#0f0", cloudiness: 0, ...more } });
    await page.waitForFunction(() => three().scene.environment);
    const { sky, near } = await draw();
    return [hueOf(sky), hueOf(near)];
  }
  const panorama = (url, more) => ({ kind: "hdri", url, ...more });
  expect(await huesUnder(panorama("/red.hdr"), { fog: "none", fogFar: 12 })).toEqual(["r", ""]);
  expect(await huesUnder(panorama("/green.exr"), { fogNear: 8, fogFar: 12 })).toEqual(["g", ""]);
  const cube = { kind: "cube", urls: Array(6).fill("/blue.svg") };
  expect(await huesUnder(cube, { fogNear: 0, fogFar: 12 })).toEqual(["b", "g"]);
  expect(await huesUnder(panorama("/quarter.svg", { rotation: Math.PI / 2 }), { fogDensity: 0.15 })).toEqual([
    "b",
    "g",
  ]);
  expect(await page.evaluate(() => three().scene.environmentRotation.y)).toBe(Math.PI / 2);
  const unseen = panorama("/red.hdr", { background: false });
  expect(await huesUnder(unseen, { fog: "none", gradientExponent: 0.01 })).toEqual(["b", ""]);
}

/** A grey wall, with a tilted black block in the middle, a red lamp of luminance 6 left, and a green one of 2 right. */
export async function postStages({ page, show }) {
  const box = (size, position, emissive, emissiveIntensity, rotation) => ({
    parts: [{ shape: "box", size, position, rotation, color: "#000" }],
    material: { emissive, emissiveIntensity },
  });
  const objectModels = {
    wall: box([12, 12, 1], [0, 0, 4.5], "#fff", 0.15),
    block: box([1.2, 1.2, 0.6], [0, 0, 3.7], "#000", 0, [0, 0, 0.15]),
    red: box([0.4, 0.4, 0.1], [2, 0, 3.9], "#f00", 28),
    green: box([0.4, 0.4, 0.1], [-2, 0, 3.9], "#0f0", 2.8),
  };
  const only = (stages) => ({ renderScale: 1, postStages: { ao: false, bloom: false, antialias: false, ...stages } });
  await show({
    camera: { rig: "first", eyeHeight: 3 },
    environment: { ...DARK, fog: "none" },
    objectModels,
    postProcessing: { exposure: 2, ao: true, bloom: { threshold: 3, intensity: 1 }, vignette: true },
    graphics: { low: only(), medium: only({ bloom: true, antialias: true }), high: only({ ao: true }) },
  });
  await page.evaluate((kinds) => {
    for (const kind of kinds) world.ctx.scene.object.place(kind, 0, 3, 0);
  }, Object.keys(objectModels));

  // A strip at the right edge is not a number, which bloom must not spread.
  await page.evaluate(() => {
    const sky = three().scene.getObjectByName("sky");
    const fragmentShader =
      "uniform float intensity; void main() { if (gl_FragCoord.x < 150.0) discard; gl_FragColor = vec4(intensity); }";
    Object.assign(sky.material, { fragmentShader, needsUpdate: true });
    sky.material.uniforms.intensity.value = Number.NaN;
    sky.renderOrder = 1;
  });
  const hasChain = () => page.waitForFunction(() => three().gl.toneMappingExposure === 2);
  await hasChain();

  async function measure(graphics) {
    await page.evaluate((graphics) => {
      // The tier's new chain sets it again.
      three().gl.toneMappingExposure = 1;
      settings.set({ graphics });
    }, graphics);
    await hasChain();
    const spots = [
      [0, 0],
      [80, 25],
      [36, 51],
      [124, 51],
      [80, 42],
    ].map((at) => [...at, 1, 1]);
    const areas = await page.evaluate((areas) => drawAreas(areas), [[60, 40, 40, 40], ...spots]);
    const [corner, open, byRed, byGreen, byBlock] = areas.slice(1).flat();
    const blended = areas[0].filter(([, , blue]) => blue > 20 && blue < open[2] - 20).length;
    return {
      open: open[2],
      corner: corner[2] / open[2],
      red: byRed[0] - byRed[2],
      green: byGreen[1] - byGreen[2],
      byBlock: byBlock[2],
      blended,
    };
  }
  const textures = () => page.evaluate(() => three().gl.info.memory.textures);
  const smooth = await measure("medium");
  await page.waitForFunction(() => three().scene.environment);
  const plain = await measure("low");
  const fewest = await textures();
  const occluded = await measure("high");
  await measure("low");
  expect(await textures()).toBe(fewest);
  // Twice the wall's 0.15 is 149 in sRGB.
  expect(plain.open).toBeCloseTo(149, -1);
  expect(plain.corner).toBeLessThan(0.85);
  expect([plain.red, plain.green, smooth.green].map((glow) => Math.abs(glow) < 3)).toEqual([true, true, true]);
  expect(smooth.red).toBeGreaterThan(20);
  expect(plain.blended).toBe(0);
  expect(smooth.blended).toBeGreaterThan(20);
  expect(occluded.byBlock).toBeLessThan(plain.byBlock - 4);
}
