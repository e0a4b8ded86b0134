import { expect } from "bun:test";
import { browserTest } from "../../../../scripts/testing/chromium.fixture.js";
import { serveApp } from "../testing/serve.fixture.js";

const near = (numbers) => numbers.map((number) => expect.closeTo(number, 1));
const about = (number) => expect.closeTo(number, 0);

async function checkRigs(page) {
  // Seen from the side at 8 pixels of art to the metre and a scale of 2, a metre is 16 pixels wherever the camera is.
  const side = await page.evaluate(async () => {
    await play({ camera: { rig: "side", side: { pixelsPerUnit: 8, viewHeight: 7 } } });
    ctx.scene.entity.spawn("foe", { position: [2, 0, -9] });
    const before = blob(step(0.1), isFoe);
    ctx.scene.entity.setPose("player", { position: [0.3, 0, 0] });
    return [before, blob(step(1), isFoe)];
  });
  expect(side).toMatchObject([
    { left: 104, width: 16, height: 32 },
    { left: 100, width: 16, height: 32 },
  ]);

  await page.evaluate(() => play({ camera: { rig: "topDown" } }));
  await page.keyboard.down("KeyD");
  const [x, , z] = await page.evaluate(() => step(0.5) && ctx.scene.entity.get("player").position);
  await page.keyboard.up("KeyD");
  expect([x > 1, z]).toEqual([true, expect.closeTo(0)]);

  await page.evaluate(() => play({ camera: { rig: "inspection", target: [0, 0.5, 0], tilt: 0 } }));
  const middle = () =>
    page.evaluate(() => blob(step(0.05), isHero)).then(({ left, width }) => [left + width / 2, width]);
  const [, width] = await middle();
  await page.mouse.move(80, 60);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(100, 60);
  await page.mouse.up({ button: "right" });
  await page.mouse.wheel(0, -400);
  await page.waitForFunction(() => step(0.05) && three().camera.position.z < 5);
  const [panned, zoomed] = await middle();
  expect([panned, zoomed]).toEqual([expect.closeTo(102, -1), expect.closeTo(width * 1.55, -1)]);

  const chase = await page.evaluate(async () => {
    await play({ camera: { rig: "chase", fov: { base: 50, max: 80, speedForMax: 10 } } });
    const { camera } = three();
    const wall = ctx.scene.object.place("wall", 0, 0, -4);
    const walled = [blob(step(0.1), isHero).count > 50, camera.position.z];
    ctx.scene.object.remove(wall);
    let z = 0;
    step(2, () => ctx.scene.entity.setPose("player", { position: [0, 0, ++z] }));
    const fov = camera.fov;
    ctx.camera.follow([30, 0, 0], { blendSeconds: 0 });
    const away = blob(step(0.1), isHero).count;
    const strays = () => {
      ctx.camera.shake(1);
      step(0.1);
      return (
        camera.getWorldDirection(camera.up.clone()).distanceTo(camera.up.clone().fromArray(controls.aim().direction)) >
        1e-3
      );
    };
    const shaken = strays();
    settings.set({ reducedMotion: true });
    const calm = !strays();
    settings.set({ reducedMotion: false });
    return { walled, fov, away, shaken, calm };
  });
  expect(chase).toEqual({ walled: [true, expect.closeTo(-3.2, 1)], fov: about(80), away: 0, shaken: true, calm: true });
}

/** From above, at ten pixels to the metre, with the player in the middle. */
const MAP = { rig: "topDown", tilt: Math.PI / 2, viewHeight: 12, targetHeight: 0 };

async function checkParticles(page) {
  const seen = await page.evaluate(async (camera) => {
    await play({ camera });
    const calls = () => three().gl.info.render.calls;
    const live = () => three().scene.getObjectByName("particles").geometry.instanceCount;
    const red = { color: "#f00", opacity: 1, speed: 0, size: 2, lifetime: 0.3 };
    const idle = calls();
    ctx.particles.burst({ ...red, position: [4, 2, 0] }, 5000);
    ctx.particles.burst({ preset: "magic", lifetime: 0.3, position: [-5, 2, 0] }, 9);
    const burst = { ...blob(step(0.05), isRed), live: live(), calls: calls() - idle };
    const ended = [blob(step(0.4), isRed).count, calls() - idle];
    ctx.particles.attach("glow", red, { follow: ctx.scene.entity.spawn("foe", { id: "foe", position: [-4, 0, 3] }) });
    const attached = blob(step(0.5), isRed);
    ctx.scene.entity.despawn("foe");
    const gone = blob(step(0.5), isRed).count;
    ctx.scene.object.place("torch", 5, 0, -4);
    ctx.particles.attach("torches", { ...red, position: [0, 2, 0] }, { kind: "torch" });
    const onKind = blob(step(0.3), isRed);
    ctx.particles.detach("torches");
    step(0.4);

    const cues = {};
    const shapes = [
      { kind: "circle", radius: 3 },
      { kind: "cone", radius: 4, angle: Math.PI },
      { kind: "line", length: 6, width: 2 },
    ];
    for (const shape of shapes) {
      ctx.scene.entity.telegraph({ at: [1, 0, 0], shape, rotationY: Math.PI / 2, windupMs: 300, color: 0xff0000 });
      cues[shape.kind] = blob(step(0.25), isRed);
      cues.left = blob(step(0.3), isRed).count;
    }
    ctx.scene.entity.vfx({ kind: "beam", from: [-5, 0, 3], to: [5, 0, 3], color: 0xff0000 });
    cues.beam = blob(step(0.05), isRed);
    return { burst, ended, attached, gone, onKind, cues };
  }, MAP);
  const middle = ({ left, top, width, height }) => [left + width / 2, top + height / 2];
  expect(seen.burst).toMatchObject({ live: 128 + 9, calls: 1, width: about(20) });
  expect([seen.ended, seen.gone]).toEqual([[0, 0], 0]);
  expect([seen.burst, seen.attached, seen.onKind].map(middle)).toEqual(
    [
      [120, 60],
      [40, 90],
      [130, 20],
    ].map((xy) => xy.map(about)),
  );
  expect(seen.cues).toMatchObject({
    circle: { left: about(60), width: about(60), height: about(60) },
    cone: { left: about(90), width: about(40), height: about(80) },
    line: { left: about(90), width: about(60), height: about(20) },
    left: 0,
    beam: { left: expect.closeTo(29, -1), width: expect.closeTo(106, -1) },
  });
}

async function checkLabels(page) {
  const seen = await page.evaluate(async (camera) => {
    const all = (selector) => [...document.querySelectorAll(selector)].filter((element) => !element.hidden);
    const healthBars = { max: 2, filter: (_, { id }) => id !== "f1" };
    await play({ camera, healthBars, nameTags: { entity: (_, { id }) => id, max: 3 } });
    const { entity } = ctx.scene;
    for (const i of [5, 4, 3, 2, 1]) entity.spawn("foe", { id: `f${i}`, position: [i, 0, 0] });
    step(0.1);
    const unhurt = all(".jg-health").length;
    for (const i of [5, 4, 3, 2, 1]) entity.stats.delta(`f${i}`, "health", -10 * i);
    step(0.1);
    const bars = all(".jg-health-fill").map((fill) => {
      const { x, width } = fill.getBoundingClientRect();
      return [x + 20, width / 40];
    });
    const tags = all(".jg-tag").map((tag) => tag.textContent);

    entity.floatText({ instanceId: "f2", text: "<b>9</b>", color: 0x0000ff });
    step(0.05);
    const [text] = all(".jg-float");
    const start = text.getBoundingClientRect().bottom;
    step(0.5);
    const float = [text.textContent, getComputedStyle(text).color, text.getBoundingClientRect().bottom < start - 20];
    for (let i = 0; i < 200; i++) entity.floatText({ position: [0, 0, 0], text: `${i}` });
    const flood = [step(0.05) && all(".jg-float").length, step(1.1) && all(".jg-float").length];

    const sheets = () =>
      all(".jg-screen-effect").map(({ dataset, style }) => [dataset.region, style.color, +style.opacity]);
    const still = blob(step(0.05), isHero);
    entity.hitReaction({ to: "player", strength: 2 });
    const isFlinching = JSON.stringify(blob(step(0.05), isHero)) !== JSON.stringify(still);
    const hit = [isFlinching, sheets()[0][0], three().scene.getObjectByName("particles").visible];
    ctx.camera.screenEffect({ kind: "fade", color: "#00f", hold: true });
    const faded = step(1.5) && sheets();
    ctx.camera.clearScreenEffect("fade");
    const cleared = step(1.1) && sheets();

    const cues = { floatText: false, telegraph: false, vfx: false, hitReaction: false };
    await play({ camera, cues, healthBars: { stat: "mana" } });
    ctx.scene.entity.floatText({ instanceId: "player", text: "1" });
    ctx.scene.entity.telegraph({ at: [0, 0, 0], shape: { kind: "circle", radius: 3 }, windupMs: 900 });
    ctx.scene.entity.vfx({ kind: "nova", to: "player", color: 0xff0000 });
    ctx.scene.entity.hitReaction({ to: "player" });
    const off = [blob(step(0.15), isRed).count, all(".jg-float").length, sheets().length, all(".jg-health").length];
    return { unhurt, bars: bars.sort(), tags: tags.sort(), float, flood, hit, faded, cleared, off };
  }, MAP);
  expect(seen).toEqual({
    unhurt: 0,
    bars: [near([100, 0.8]), near([110, 0.7])],
    tags: ["f1", "f2", "player"],
    float: ["<b>9</b>", "rgb(0, 0, 255)", true],
    flood: [48, 0],
    hit: [true, "edges", true],
    faded: [["full", "rgb(0, 0, 255)", 1]],
    cleared: [],
    off: [0, 0, 0, 1],
  });
}

browserTest("rigs, particles, cues and labels show on the screen", async (browser) => {
  const { open, errors } = await serveApp(browser, "effectsApp");
  const page = await open();
  await page.setViewportSize({ width: 160, height: 120 });
  await checkRigs(page);
  await checkParticles(page);
  await checkLabels(page);
  expect(errors).toEqual([]);
});
