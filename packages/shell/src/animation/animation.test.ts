import { expect } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { browserTest } from "../../../../scripts/testing/chromium.fixture.js";
import { openGallery } from "../models/files.fixture.js";
import { rigFile } from "./rig.fixture.js";

const MODELS = process.env.JGENGINE_MODELS ?? join(import.meta.dir, "../../../../../shared/models");
const KNIGHT = join(MODELS, "Knight.glb");
const near = (values, digits = 2) => values.map((value) => expect.closeTo(value, digits));

/** Runs in the page. Beyond z = 10 the ground rises by 0.3 m for each metre of X. */
function mountRigs() {
  const rig = (animation, more) => ({ url: "rig.gltf", animation, ...more });
  const one = (id, clip, more) => ({ id, entry: "on", states: { on: { kind: "clip", clip } }, ...more });
  const dodge = {
    id: "base",
    entry: "idle",
    states: {
      idle: { kind: "clip", clip: "Idle" },
      dodge: { kind: "clip", clip: "Dodge", loop: false, rootMotion: true },
    },
    transitions: [{ from: "idle", to: "dodge", trigger: "dodge", duration: 0 }],
  };
  const legs = [{ thigh: "thigh.l", shin: "shin.l", foot: "paw.l" }];
  window.boneOf = (kind, name) => three().scene.getObjectByName(kind).getObjectByName(name);
  window.at = (kind, name) => boneOf(kind, name).getWorldPosition(three().camera.position.clone()).toArray();
  window.wait = (seconds) => Array.from({ length: Math.round(seconds / 0.02) }, () => step());
  window.ground = (x, z) => (z > 10 ? 0.3 * x : 0);
  /** Moves "it" along X, and gives where a bone was in each frame of the last `seconds`. */
  window.travel = (kind, bone, speed, seconds) => {
    const frames = Math.round(seconds / 0.01);
    const [start, , z] = entity.get("it").position;
    const path = Array.from({ length: 60 + frames }, (_, i) => {
      const x = start + 0.01 * speed * (i + 1);
      entity.setPose("it", { position: [x, ground(x, z), z], rotationY: Math.PI / 2 });
      step(0.01);
      return at(kind, bone);
    });
    return path.slice(-frames);
  };
  return mount({
    world: { kind: "heightfield", bounds: { w: 400, d: 400 }, groundHeightAt: ground },
    content: {
      entityById: () => ({ stats: { health: { max: 5 } }, receive: { damage: { order: ["health"] } } }),
      objectById: () => ({ size: [1, 0.25, 1] }),
    },
    entityModels: {
      plain: "rig.gltf",
      still: rig(false),
      bare: rig({}, { hide: ["flag", "banner"] }),
      waver: rig({ oneShots: { wave: "Wave" } }, { material: { color: "#000", emissive: "#f00" } }),
      planted: rig({ footIk: true, events: [{ clip: "Walking", atSec: 0.25, name: "step" }] }),
      layered: rig({
        graph: {
          layers: [
            one("base", "Idle"),
            one("upper", "Wave", { mask: ["spine"], weight: "wave" }),
            one("extra", "Shrug", { additive: true, weight: "shrug" }),
          ],
        },
      }),
      dodger: rig({ graph: { layers: [dodge] } }, { scale: 0.5 }),
      watcher: rig({ lookAt: { bone: "head", maxAngle: 0.5, target: (ctx, id) => ctx.scene.entity.get(id).meta } }),
      greeter: rig({ lookAt: { bone: "head" } }),
      distant: rig({ clip: "Shrug", detailDistance: 2 }),
      mistaken: rig({ states: { idle: "Idle", walk: "Stroll" }, footIk: { legs } }),
      knight: { url: "Knight.glb", animation: { footIk: true } },
    },
    objectModels: { mill: rig({ graph: { layers: [one("base", "Wave", { weight: "wind" })] } }) },
  });
}

/** While a foot is down: its median speed over the ground, its mean drift, and its least height over the ground. */
function footfall(path) {
  const heights = path.map(([x, y, z]) => y - (z > 10 ? 0.3 * x : 0));
  const low = Math.min(...heights);
  const level = low + 0.15 * (Math.max(...heights) - low);
  const isDown = (i) => heights[i] <= level && heights[i - 1] <= level;
  const slides = path.flatMap(([x], i) => (isDown(i) ? (x - path[i - 1][0]) / 0.01 : []));
  const drift = Math.abs(slides.reduce((sum, slide) => sum + slide, 0) / slides.length);
  return { slide: slides.map(Math.abs).sort((a, b) => a - b)[slides.length >> 1], drift, low };
}

browserTest("rigged models play their graphs, plant their feet and turn their heads", async (browser) => {
  const hasKnight = existsSync(KNIGHT);
  const files = { "rig.gltf": rigFile(), ...(hasKnight && { "Knight.glb": readFileSync(KNIGHT) }) };
  const { page, errors, warnings } = await openGallery(browser, files);
  await page.evaluate(mountRigs);
  const show = (kind, options) => page.evaluate(([kind, options]) => show(kind, options), [kind, options]);
  const travel = (...args) => page.evaluate((args) => travel(...args), args);
  const slope = { position: [0, 0, 14], rotationY: 0 };

  // With no config, clips are picked by name. The arm tells which show, and the feet keep to the ground at any speed.
  for (const [speed, arm] of [
    [0.5, 0.05],
    [1, 0.1],
    [2.1, 0.15],
    [5, 0.2],
  ]) {
    await show("plain", { position: [-speed, 0, 9] });
    expect(footfall(await travel("plain", "footl", speed, 1)).slide).toBeLessThan(0.08 * speed);
    expect(await page.evaluate(() => boneOf("plain", "arm").position.z)).toBeCloseTo(arm, 2);
  }
  await show("still");
  expect(new Set((await travel("still", "footl", 1, 0.2)).map(([, y]) => y))).toEqual(new Set([0]));

  // The mesh follows its bone through a one-shot and back, and waits while the game is paused.
  await show("waver");
  const waved = await page.evaluate(() => {
    const look = () => huesAt([0, 1.2, 3], [-1, 2.2, 3]).map((hue) => hue === "r");
    const seen = [look()];
    entity.animate("it", "wave");
    wait(0.4);
    ctx.time.pause();
    wait(1.2);
    seen.push(look());
    ctx.time.play();
    wait(1);
    return [...seen, look()];
  });
  expect(waved.map(String)).toEqual(["true,false", "false,true", "true,false"]);

  // A death behind the camera has played by the time it is seen, and a revival ends it.
  const hips = await page.evaluate(() => {
    entity.setPose("it", { position: [0, 0, -30] });
    wait(0.1);
    entity.effect({ to: "it", effect: "damage", amount: 9 });
    wait(1);
    entity.setPose("it", { position: [0, 0, 3] });
    wait(0.04);
    const dead = at("waver", "hips")[1];
    entity.stats.set("it", "health", { current: 5 });
    wait(0.3);
    return [dead, at("waver", "hips")[1]];
  });
  expect(hips).toEqual(near([0.2, 1]));

  // A mask leaves the hips alone, and an additive clip adds only its change.
  await show("layered", { meta: { animParams: { wave: 0.75 } } });
  const layered = await page.evaluate(() => {
    const read = () => [...boneOf("layered", "arm").position, boneOf("layered", "hips").position.y];
    const masked = read();
    entity.blackboard.set("it", "animParams", { wave: 1, shrug: 1 });
    wait(0.48);
    return [masked, read()];
  });
  expect(layered[0]).toEqual(near([0.75, 0, 0, 1]));
  expect(layered[1]).toEqual(near([1, 0.5, 0, 1], 1));
  const arms = await page.evaluate(async () => {
    entity.despawn("it");
    const id = ctx.scene.object.place("mill", 0, 0, 5);
    await until(() => meshesOf("mill").length > 0);
    const before = boneOf("mill", "arm").position.x;
    ctx.scene.object.setState(id, { animParams: { wind: 1 } });
    step();
    const after = boneOf("mill", "arm").position.x;
    ctx.scene.object.remove(id);
    return [before, after];
  });
  expect(arms).toEqual([0, 1]);

  // Root motion moves the entity the way it faces, at the model's scale. The bone keeps only its rise.
  await show("dodger", { rotationY: Math.PI / 2 });
  const dodged = await page.evaluate(() => {
    entity.animate("it", "dodge");
    wait(0.7);
    return [...entity.get("it").position, ...boneOf("dodger", "root").position];
  });
  expect(dodged).toEqual(near([1, 0, 3, 0, 0.2, 0]));

  // Across a slope, the hips sink to the lower foot and the soles tilt. Neither piles up, and both fade in the air.
  await show("planted", slope);
  const heights = () => page.evaluate(() => wait(0.8) && ["footl", "footr", "hips"].map((b) => at("planted", b)[1]));
  expect(await heights()).toEqual(near([0.16, 0.04, 0.94]));
  expect(await heights()).toEqual(near([0.16, 0.04, 0.94]));
  const sole = await page.evaluate(() => boneOf("planted", "footl").matrixWorld.elements.slice(4, 7));
  expect(sole).toEqual(near([-0.287, 0.958, 0]));
  await page.evaluate(() => {
    for (let y = 0.1; y < 2.05; y += 0.1) step(0.02, !entity.setPose("it", { position: [0, y, 14] }));
  });
  expect(await heights()).toEqual(near([2.1, 2.1, 3]));
  await show("planted", { position: [0, 0, 5], rotationY: 0 });
  await page.evaluate(() => ctx.scene.object.place("step", 0.6, 0, 5, { instanceId: "step" }));
  expect(await heights()).toEqual(near([0.35, 0.1, 1]));
  await show("planted", slope);
  await page.evaluate(() => {
    ctx.scene.object.remove("step");
    window.heard = [];
    ctx.game.events.on("animation.event", ({ instanceId, name }) => heard.push(`${instanceId} ${name}`));
  });
  const uphill = footfall(await travel("planted", "footl", 1, 2.2));
  expect(uphill.slide).toBeLessThan(0.05);
  expect(uphill.low).toBeCloseTo(0.1, 2);
  expect(await page.evaluate(() => heard)).toEqual(Array(3).fill("it step"));

  const gaze = (kind) =>
    page.evaluate((kind) => {
      wait(1.2);
      const [x, , z] = boneOf(kind, "head").matrixWorld.elements.slice(8);
      return Math.atan2(x, z);
    }, kind);
  await show("watcher", { rotationY: 1, meta: [10, 1.6, 3] });
  expect(await gaze("watcher")).toBeCloseTo(1.5, 2);
  await page.evaluate(() => entity.update("it", { meta: null }));
  expect(await gaze("watcher")).toBeCloseTo(1, 2);
  await show("greeter", { position: [1, 0, 3] });
  expect(await gaze("greeter")).toBeCloseTo(Math.atan2(-1, -3), 2);

  // Of 50 frames in a second, how many have a new pose: near, far and further.
  const poses = [];
  for (const z of [1.5, 3, 9]) {
    await show("distant", { position: [0, 0, z] });
    const count = () => new Set(Array.from({ length: 49 }, () => step() ?? boneOf("distant", "arm").position.y)).size;
    poses.push(await page.evaluate(count));
  }
  expect(poses.map((count) => Math.round(count / 5) * 5)).toEqual([50, 20, 10]);

  await show("mistaken");
  await show("mistaken");
  await page.evaluate(async () => {
    entity.spawn("bare", { position: [0, 0, 3] });
    await until(() => three().scene.getObjectByName("bare"));
  });
  expect(warnings).toEqual([
    expect.stringMatching(/rig.gltf has no bone "paw.l".*root, hips, spine.*foot\.l/),
    expect.stringMatching(/rig.gltf has no clip "Stroll".*Idle, Walking_Backwards, Walking, Running/),
    expect.stringMatching(/rig.gltf has no node "banner" to hide.*flag/),
  ]);
  expect(await page.evaluate(() => meshesOf("bare").length)).toBe(0);

  if (hasKnight) {
    await show("knight", { position: [0, 0, 9] });
    const { low: rest } = footfall(await travel("knight", "footl", 0, 0.5));
    for (const speed of [0.8, 5]) {
      await show("knight", { position: [-speed, -0.3 * speed, 14] });
      // Its clips move a foot that is down at an uneven pace, so only the mean can be nil.
      const { drift, low } = footfall(await travel("knight", "footl", speed, 1.2));
      expect(drift).toBeLessThan(0.15 * speed);
      expect(Math.abs(low - rest)).toBeLessThan(0.015);
    }
  } else console.warn(`${KNIGHT} is absent, so only the generated rig was tested. JGENGINE_MODELS names its folder.`);
  expect(errors).toEqual([]);
});
