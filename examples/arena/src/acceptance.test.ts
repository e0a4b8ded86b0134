import { expect, onTestFinished } from "bun:test";
import { connectWorld } from "@jgengine/ws";
import { findOverlaps } from "../../../packages/shell/src/testing/overlaps.fixture.js";
import { captureMouse, openPage, waitForPixels } from "../../../packages/shell/src/testing/pages.fixture.js";
import { browserTest, fullBrowserTest } from "../../../scripts/testing/chromium.fixture.js";
import { tempTree } from "../../../scripts/testing/tempTree.fixture.js";
import { readSettings } from "../../server/src/readSettings.js";
import { spawnExample } from "../../server/src/spawnExample.fixture.js";
import { startServer } from "../../server/src/startServer.js";
import { game } from "./rules/game.js";
import { range, TARGET } from "./rules/range.fixture.js";

const viewport = { width: 320, height: 240 };

async function play(browser, url, errors) {
  const page = await openPage(await browser.newContext({ viewport }), url, errors);
  await page.waitForFunction(() => window.arena);
  // The sky and the floor are violet.
  await waitForPixels(page, ([r, g, b]) => b > r + 30 && b > g + 30, 0.1);
  await captureMouse(page);
  await page.getByLabel("Health").waitFor();
  return page;
}

fullBrowserTest(
  "at 150 ms a key moves the player before the host answers, and a shot at a runner lands",
  async (browser) => {
    const pageFolder = new URL("../dist/page", import.meta.url);
    // First, so that the server has saved before its folder is removed.
    let server = null;
    onTestFinished(() => server?.close());
    server = await startServer({ game: range, pageFolder }, readSettings({ PORT: "0", DATA_DIR: tempTree({}) }));
    const errors = [];
    const page = await play(browser, server.url, errors);
    await page.keyboard.press("Digit3");
    await page.waitForFunction(() => arena.link.conditions.rttMs === 150 && arena.world.rtt.sampleMs >= 120);
    await page.waitForFunction(() => Number.parseInt(document.querySelector(".rtt").textContent, 10) > 40);

    // A perfect hand, which points at where the runner is drawn. Unless the host rewinds, that is over a metre behind it.
    await page.evaluate((target) => {
      const { world, controls } = arena;
      const aim = controls.aim.bind(controls);
      controls.aim = () => {
        const { origin } = aim();
        const [x, y, z] = world.ctx.sim.renderPose(target);
        const way = [x - origin[0], y + 1 - origin[1], z - origin[2]];
        return { origin, direction: way.map((part) => part / Math.hypot(...way)) };
      };
    }, TARGET);
    await page.keyboard.down("KeyF");
    await page.locator(".hit-marker").waitFor({ state: "attached" });
    await page.keyboard.up("KeyF");

    // However slow this machine is, the host cannot answer a key that is held back on its way there.
    const start = await page.evaluate(() => {
      arena.link.set({ stalled: "up" });
      window.hostsPlace = () => arena.world.ctx.scene.entity.get(arena.world.userId).position;
      window.strayed = ([x, , z], [fromX, , fromZ]) => Math.hypot(x - fromX, z - fromZ) > 0.5;
      return hostsPlace();
    });
    await page.keyboard.down("KeyW");
    await page.waitForFunction((start) => strayed(arena.controls.aim().origin, start), start);
    expect(await page.evaluate(() => hostsPlace())).toEqual(start);
    await page.evaluate(() => arena.link.heal());
    await page.waitForFunction((start) => strayed(hostsPlace(), start), start);
    expect(errors).toEqual([]);
  },
);

browserTest("the built server hosts the bots, and a spectator on a phone sees a player join", async (browser) => {
  const server = await spawnExample("arena", { DATA_DIR: tempTree({}) });
  const errors = [];
  const watcher = await openPage(
    await browser.newContext({ viewport, hasTouch: true }),
    `${server.url}/?watch`,
    errors,
  );
  await watcher.getByRole("cell", { name: "Ember" }).waitFor();
  const { world } = await connectWorld({ game, url: `ws://127.0.0.1:${server.port}/ws` });
  onTestFinished(() => world.close());
  await watcher.getByRole("cell", { name: "Pilot 1" }).waitFor();
  expect(await watcher.locator("tbody tr").count()).toBe(6);
  expect(await findOverlaps(watcher, ".jg-panel, .menu, .jg-touch-stick, .jg-touch-button")).toEqual([]);
  expect([...errors, server.output.stderr].filter(Boolean)).toEqual([]);
});
