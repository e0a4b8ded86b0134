import { expect, onTestFinished } from "bun:test";
import { createSculptedGround, parseEditorDocument } from "@jgengine/core/scene";
import { createWorldGameServer, memoryWorldPersistence } from "@jgengine/node";
import { browserTest } from "../../../scripts/testing/chromium.fixture.js";
import { waitForStatus, waitFrames } from "../../shell/src/testing/pages.fixture.js";
import { gameOver } from "./testing/game.fixture.js";
import { authorOn, serveProject } from "./testing/project.fixture.js";

/** The height of the highest vertex of the ground that is drawn. */
const drawnPeak = () =>
  Math.max(
    ...three()
      .scene.getObjectByName("ground")
      .children.filter(({ visible }) => visible)
      .map(({ geometry }) => Math.max(...geometry.attributes.position.array.filter((_, at) => at % 3 === 1))),
  );

/** Walks ahead until the body has stood still for some steps, and gives where. */
async function walkUntilStopped(page) {
  await page.keyboard.down("KeyW");
  const stopped = await page.waitForFunction(() => {
    const { position } = world.ctx.scene.entity.get(world.userId);
    const tick = world.ctx.sim.tick();
    window.walk ??= { from: position[2] };
    if (Math.abs(position[2] - walk.from) < 0.5) return false;
    if (walk.z !== position[2]) Object.assign(walk, { z: position[2], tick });
    return tick > walk.tick + 5 && position;
  });
  await page.keyboard.up("KeyW");
  await page.evaluate(() => delete window.walk);
  return stopped.jsonValue();
}

browserTest(
  "an author places and moves imported pieces, sculpts, undoes, plays, saves and reloads, and the hosted game collides with them",
  async (browser) => {
    const { open, saved, errors } = await serveProject(browser, { models: true });
    const page = await open();
    const { openEditor, waitForEditor, click, drag, press, section } = authorOn(page);
    const choose = (asset) => page.getByRole("button", { name: asset, exact: true }).click();
    const places = async () => (await section("objects")).map(({ catalogId, position }) => [catalogId, ...position]);
    await openEditor();
    expect(await page.evaluate(() => editor().get().hudPanels)).toEqual(["score"]);

    await choose("floor_tile_large");
    await click([6, 7]);
    await choose("wall");
    await click([-4.1, 5.9]);
    await press("Escape");
    // The wall is selected. It is taken by its top, and put across the way ahead of where players start.
    await page.waitForFunction(() => three().scene.getObjectByName("wall")?.count > 0);
    await drag([-5, 4, 6], [-3, 4, 5], [-1, 4, 3]);
    await press("Control+KeyD");
    const placed = [
      ["floor_tile_large", 6, 0, 7],
      ["wall", 0, 0, 3],
      ["wall", 4, 0, 3],
    ];
    expect(await places()).toEqual(placed);

    await press("Digit5");
    // A brush that rests goes on raising, so how high a stroke gets is read from the document, and not known here.
    const peakOnceDrawn = async () => {
      const ground = createSculptedGround(() => 0, {});
      for (const stroke of (await page.evaluate(() => editor().session.document())).terrain.strokes)
        ground.apply(stroke, 0);
      const peak = Math.max(
        ...Array.from({ length: 81 }, (_, at) => ground.heightAt((at % 9) - 11, Math.floor(at / 9) - 2)),
      );
      await page.waitForFunction(`Math.abs((${drawnPeak})() - ${peak}) < 0.05`);
      return peak;
    };
    await drag([-7, 0], [-7, 2], [-7, 4]);
    const peak = await peakOnceDrawn();
    expect(peak).toBeGreaterThan(0.5);
    await drag([-7, 0], [-7, 2], [-7, 4]);
    expect(await peakOnceDrawn()).toBeGreaterThan(peak + 0.3);
    await press("Control+KeyZ");
    expect(await peakOnceDrawn()).toBe(peak);

    // The view is on the origin, facing the wall, which is not saved yet.
    await page.evaluate(() => localStorage.clear());
    const before = await page.evaluate(() => [editor().viewport.viewpoint(), editor().session.selection()]);
    await page.getByRole("button", { name: "Play" }).click();
    await waitForStatus(page, "connected");
    expect((await walkUntilStopped(page))[2]).toBeCloseTo(3 - 0.5 - 0.35, 1);
    await press("Control+KeyP");
    await page.locator(".jg-host").waitFor({ state: "detached" });
    const frame = await page.evaluate(() => three().gl.info.render.frame);
    await page.waitForFunction((frame) => three().gl.info.render.frame > frame, frame);
    expect(await page.evaluate(() => [editor().viewport.viewpoint(), editor().session.selection()])).toEqual(before);
    expect(await page.evaluate(() => Object.keys(localStorage))).toEqual([]);

    await page.getByRole("button", { name: "Save", exact: true }).click();
    await page.getByLabel("Save state").getByText("Saved", { exact: true }).waitFor();
    const { document } = parseEditorDocument(saved());
    expect([document.terrain.strokes.length, document.assets.map(({ id }) => id)]).toEqual([
      1,
      ["floor_tile_large", "wall"],
    ]);

    // Back in the game, which starts again on what was saved.
    await page.evaluate(() => delete window.world);
    await press("F2");
    await page.waitForFunction(() => window.world?.status === "connected" && world.ctx.scene.object.get("wall-1"));
    await openEditor();

    const game = gameOver(saved());
    const persistence = memoryWorldPersistence();
    let hosted = null;
    const onInit = (ctx) => {
      hosted = ctx;
    };
    const resolveGame = () => ({ game: { ...game, loop: { ...game.loop, onInit } } });
    const server = createWorldGameServer({ port: 0, persistence, allowAnonymous: true, resolveGame });
    onTestFinished(() => server.close());
    await server.start();
    // An edit that was not saved comes back too, until it is reverted.
    await page.evaluate(() => editor().run({ type: "remove", ids: ["wall-2"] }));
    await page.goto(`${page.url()}?ws=ws://127.0.0.1:${server.port()}`);
    await waitForEditor();
    await page.getByText("Your unsaved changes are back").waitFor();
    expect(await places()).toEqual(placed.slice(0, 2));
    await Promise.all([page.waitForEvent("download"), choose("Revert")]);
    await page.waitForFunction(() => !editor().session.isDirty());
    expect(await places()).toEqual(placed);
    await page.waitForFunction(`Math.abs((${drawnPeak})() - ${peak}) < 0.05`);

    await press("F2");
    await waitForStatus(page, "connected");
    await walkUntilStopped(page);
    // The host is some steps behind what the page predicts.
    while (hosted.game.players.input("ann").held.length > 0) await waitFrames(page, 1);
    expect(hosted.scene.entity.get("ann").position[2]).toBeCloseTo(3 - 0.5 - 0.35, 1);
    expect(hosted.world.groundHeightAt(-7, 2)).toBeGreaterThan(0.5);
    expect(errors).toEqual([]);
  },
  120_000,
);
