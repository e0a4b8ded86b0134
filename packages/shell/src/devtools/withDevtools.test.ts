import { expect, test } from "bun:test";
import { browserTest } from "../../../../scripts/testing/chromium.fixture.js";
import { defineGame } from "../defineGame.js";
import { readPixels, waitForStatus, waitFrames } from "../testing/pages.fixture.js";
import { serveApp, serveWorld } from "../testing/serve.fixture.js";
import { game } from "./game.fixture.js";
import { withDevtools } from "./withDevtools.js";

const SAVED = { version: 1, values: { "WOLF.height": 1, "WOLF.gone": 2 } };

test("wrong options are refused by name", () => {
  const playable = defineGame({ name: "bare" });
  expect(() => withDevtools(game)).toThrow("the shell's defineGame");
  expect(() => withDevtools(playable, { tunning: {} })).toThrow('The nearest is "tuning"');
  expect(() => withDevtools(playable, { navMeshes: [{}] })).toThrow("createNavMesh");
  expect(() => withDevtools(playable, { tuning: Promise.resolve() })).toThrow("not a Promise");
});

test("a game that keeps its tunables bundles none of the tools", async () => {
  const marks = ["jg-devtools", "longFrames", "scanModule", "captureConsole"];
  async function marksIn(fixture) {
    const external = ["react", "react-dom", "three", "@react-three/fiber", "postprocessing", "n8ao"];
    const args = ["build", `${import.meta.dir}/${fixture}`, ...external.map((name) => `--external=${name}`)];
    const script = await new Response(Bun.spawn([process.execPath, ...args]).stdout).text();
    expect(script).toContain("Wolves/burden");
    return marks.filter((mark) => script.includes(mark));
  }
  expect([await marksIn("shipped.fixture.ts"), await marksIn("app.fixture.ts")]).toEqual([[], marks]);
});

browserTest("the overlay's figures follow their causes, solo and hosted", async (browser) => {
  const { open, context, errors } = await serveApp(browser, "../devtools/app");
  await context.addInitScript((text) => localStorage.setItem("jgengine:tuning:pack", text), JSON.stringify(SAVED));
  const page = await open();
  await waitForStatus(page, "connected");
  const overlay = page.locator(".jg-devtools");
  const openTab = (name) => overlay.getByRole("tab", { name }).dispatchEvent("click");
  const press = (name) => overlay.getByRole("button", { name, exact: true }).dispatchEvent("click");
  const field = (name) => overlay.getByLabel(name, { exact: true });
  const figure = (label) => overlay.locator(`dt:text-is("${label}") + dd`);
  const shows = (locator, hasText) => locator.filter({ hasText }).first().waitFor();
  expect(await overlay.count()).toBe(0);
  await page.keyboard.press("F3");

  await openTab("Tuning");
  await shows(overlay.locator("output"), 'The game has no tunable "WOLF.gone"');
  await page.waitForFunction(() => world.ctx.scene.entity.get("wolf").position[1] === 1);
  await field("WOLF.height").fill("0.25");
  await page.waitForFunction(() => world.ctx.scene.entity.get("wolf").position[1] === 0.25);
  await field("Wolves/sight").fill("180");
  await field("Wolves/mood").selectOption("hungry");
  await field("WOLF.den y").fill("-2");
  await press("Save");
  const values = {
    "WOLF.height": 0.25,
    "WOLF.den": [4, -2, 6],
    "Wolves/mood": "hungry",
    "Wolves/sight": expect.closeTo(Math.PI),
  };
  expect(await page.evaluate(() => JSON.parse(localStorage.getItem("jgengine:tuning:pack")).values)).toEqual(values);
  await press("Write to source");
  await shows(overlay.locator("output"), "Add editorHostPlugin()");

  await field("Wolves/burden").fill("150");
  await openTab("Frame");
  // On a busy machine, other frames may stall in that system too.
  await page.waitForFunction(() =>
    snapshotDevtools().longFrames.some(({ culprit, phases }) => culprit === 'system "wolves"' && phases[0].ms > 149),
  );
  await shows(overlay.locator("summary"), 'system "wolves"');
  await shows(overlay.getByRole("region", { name: "Time in each frame" }), "wolf poses");

  // The calls that reach WebGL in one frame, without the overlay's lines.
  const calls = await page.evaluate(async () => {
    const gl = three().gl.getContext();
    let count = 0;
    await new Promise(requestAnimationFrame);
    const names = ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"];
    for (const name of names) gl[name] = () => count++;
    await new Promise(requestAnimationFrame);
    for (const name of names) delete gl[name];
    return count;
  });
  expect(calls).toBeGreaterThan(3);
  await shows(figure("Draw calls"), new RegExp(`^${calls}$`));

  await openTab("Logs");
  await shows(overlay.locator("li[data-level=warn]"), "<b>The pack wakes</b>");
  await shows(overlay.getByRole("region", { name: "Missing art" }), 'entity "wolf" has no model');

  await openTab("World");
  await press("wolf wolf");
  await shows(overlay.getByRole("region", { name: "Inspector" }), /position\[3,0.25,5\].*health30 of 30/);
  // The canvas is as small as the copy that is read, so that a line keeps its colour.
  await page.addStyleTag({ content: ".jg-host > div:has(canvas) { max-width: 96px; max-height: 64px }" });
  await page.waitForFunction(() => three().size.width === 96);
  const colors = {
    Colliders: ([r, g, b]) => r < 50 && g > 215 && b < 130,
    Navmesh: ([r, g, b]) => r < 70 && g > 195 && b > 190,
    "View cells": ([r, g, b]) => r > 150 && b > 200 && g < 140,
  };
  const before = await readPixels(page);
  for (const name of Object.keys(colors)) await field(name).dispatchEvent("click");
  await waitFrames(page, 1);
  const after = await readPixels(page);
  expect(Object.values(colors).map((is) => [before.some(is), after.some(is)])).toEqual(Array(3).fill([false, true]));
  await waitFrames(page, 2);
  expect((await page.evaluate(() => snapshotDevtools())).render.drawCalls).toBe(calls);
  await openTab("Frame");

  const server = await serveWorld("the secret of the overlay's test", 0, game);
  await page.evaluate((url) => play(url), `ws://127.0.0.1:${server.port()}`);
  await page.waitForFunction(() => world.stats && snapshotDevtools().net?.bytesOutPerSecond > 0);
  await page.keyboard.press("F3");
  await shows(figure("Tick, mean"), "on the host");
  await openTab("Network");
  await shows(figure("Mispredictions"), /^0$/);
  // A page that has stalled has predicted nothing, so it may take another shove.
  await page.evaluate(async () => {
    while (world.stats.corrections === 0) await world.run("shove", {});
  });
  await shows(figure("Mispredictions"), /^1$/);
  expect(await figure("Last, largest").textContent()).toBe("1.00, 1.00 m");
  for (const label of ["Round trip", "Last answer"])
    expect(Number.parseFloat(await figure(label).textContent())).toBeGreaterThanOrEqual(118);
  await shows(figure("Bytes in a second"), /^[1-9]/);
  await page.keyboard.press("F3");
  await overlay.waitFor({ state: "detached" });
  expect(errors).toEqual([]);
});
