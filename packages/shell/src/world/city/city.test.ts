import { expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { city, environment } from "@jgengine/core/world/features";
import { PerspectiveCamera } from "three";
import { browserTest } from "../../../../../scripts/testing/chromium.fixture.js";
import { openGallery, squares } from "../../models/files.fixture.js";
import { createCities } from "./createStructures.js";
import { fitted } from "./kitModels.js";

const MODELS = process.env.JGENGINE_MODELS ?? join(import.meta.dir, "../../../../../../shared/models");
const DUNGEON = { wall: "wall.glb", window: "wall_window_open.glb", storefront: "wall_doorway.glb" };

test.each([
  ["stretch", [2, 1, 4], [1.5, 3, 0.25]],
  ["contain", [2, 1, 4], [0.25, 0.25, 0.25]],
  ["cover", [2, 1, 4], [3, 3, 3]],
  ["native", [2, 1, 4], [1, 1, 1]],
  ["stretch", [2, 1, 0], [1.5, 3, 1]],
  ["contain", [2, 1, 0], [1.5, 1.5, 1.5]],
])("%s scales a model of %j by %j, and stands it on the box's floor", (fit, size, scale) => {
  const box = { position: [5, 4, 6], rotationY: 1, scale: [3, 3, 1] };
  expect(fitted(box, size, fit)).toEqual({ position: [5, 2.5, 6], rotationY: 1, scale });
});

test("a city comes in over several frames in a few calls, follows the camera and the tier, rests, and is freed", () => {
  const town = city({ race: true });
  const playable = { game: {}, presentation: { environment: { fogFar: 1000 } } };
  const layer = createCities([town], { world: environment({ structures: town }), playable });
  const frame = { camera: new PerspectiveCamera(), graphics: { tier: "low", cullDistance: 1000 } };
  const meshOf = (name) => layer.object.getObjectByName(name).children[0];
  const inFull = () => town.buildings.length - meshOf("massing").count;
  const settle = () => {
    for (let i = 0; i < 100; i++) layer.update(frame);
    return inFull();
  };
  layer.update(frame);
  const first = meshOf("blocks").count;
  const onLow = settle();
  expect(onLow).toBeGreaterThan(10);
  expect(meshOf("blocks").count).toBeGreaterThan(4 * first);
  expect(meshOf("parkedCars").count).toBe(town.vehicles.length);
  expect(meshOf("lamps").count + meshOf("signs").count).toBe(town.signals.length);
  const { version } = meshOf("blocks").instanceMatrix;
  settle();
  expect(meshOf("blocks").instanceMatrix.version).toBe(version);

  frame.graphics = { tier: "medium", cullDistance: 1000 };
  expect(settle()).toBeGreaterThan(1.5 * onLow);
  const live = new Set();
  layer.object.traverseVisible(({ geometry, material }) => geometry && live.add(geometry).add(material));
  expect(live.size / 2).toBeLessThanOrEqual(9);
  frame.camera.position.set(0, 400, 0);
  expect(settle()).toBe(0);
  frame.camera.position.set(5000, 0, 0);
  layer.update(frame);
  expect([meshOf("massing").count, meshOf("parkedCars").count]).toEqual([0, 0]);

  for (const resource of live) resource.addEventListener("dispose", () => live.delete(resource));
  layer.dispose();
  expect(live.size).toBe(0);
});

/** Runs in the page. The building has four bays by three and two floors, so 28 panels, and its back is 12 m ahead. */
async function dress(parts, omit) {
  const kit = defineBuildingKit({ id: "test", parts, omit });
  const structures = building({ position: [0, 16.5], stories: [2, 2], style: "capital", kit });
  await mount({ world: environment({ structures }), assets: createAssetCatalog({ panel: { url: "square.gltf" } }) });
}

browserTest("a kit dresses a building, and streets are painted over the ground", async (browser) => {
  const names = Object.values(DUNGEON).filter((name) => existsSync(join(MODELS, name)));
  const real = Object.fromEntries(names.map((name) => [name, readFileSync(join(MODELS, name))]));
  const files = { "square.gltf": squares(), ...real };
  const { page, errors, warnings } = await openGallery(browser, files, undefined, `${import.meta.dir}/page.fixture.ts`);
  await page.waitForFunction(() => window.mount);
  await page.evaluate(`window.dress = ${dress}`);

  const generated = await page.evaluate(async () => {
    const bare = ["awning", "storeSign", "balcony", "roofProp", "guardrail", "storefront"];
    await dress({ window: ["panel"], roof: ["absent.glb"], foundation: ["unlisted"] }, bare);
    await until(() => countOf("panel") > 0);
    const [[, bottom], [, top]] = boxOf("panel");
    return { panels: countOf("panel"), blocks: countOf("blocks"), height: top - bottom };
  });
  // The blocks are four corners, and the roof and the foundation, whose models failed.
  expect(generated).toMatchObject({ blocks: 6, height: 3 });
  expect(generated.panels).toBeWithin(24, 28);
  while (warnings.length < 2) await page.evaluate(() => step());
  expect(warnings.sort()).toEqual([expect.stringContaining("unlisted"), expect.stringContaining("absent.glb")]);

  if (names.length === 3) {
    const dressed = await page.evaluate(async (kinds) => {
      await dress(Object.fromEntries(Object.entries(kinds).map(([kind, file]) => [kind, [file]])), []);
      const panels = () => Object.values(kinds).reduce((sum, file) => sum + (meshesOf(file)[0]?.count ?? 0), 0);
      await until(() => panels() === 28);
      const [[, bottom], [, top]] = boxOf(kinds.storefront);
      return [bottom, top];
    }, DUNGEON);
    expect(dressed).toEqual([0, 3]);
  } else console.warn(`${MODELS} is absent, so only the generated kit was tested. JGENGINE_MODELS names the folder.`);

  const hues = await page.evaluate(async () => {
    const town = city({ size: { w: 160, d: 160 }, race: true, elevation: 8 });
    const [x, y, z] = town.race.corners[0].position;
    const camera = { rig: "inspection", target: [x, y, z], distance: 12, tilt: 1.2 };
    await mount({ world: environment({ structures: town }), camera, loop: {} });
    await until(() => meshesOf("streets").length > 0);
    for (let frame = 0; frame < 30; frame++) await new Promise((done) => setTimeout(done, 0, step()));
    return pixelsAt(...[-2, -1, 0, 1, 2].map((offset) => [x + offset, y, z - offset / 2]));
  });
  // Asphalt is dark and grey, where the ground is green and the sky is bright.
  for (const [r, g, b] of hues) expect([Math.abs(g - r) < 20, g < 130, b > 15]).toEqual([true, true, true]);
  expect(errors.filter((error) => !error.includes("404"))).toEqual([]);
});
