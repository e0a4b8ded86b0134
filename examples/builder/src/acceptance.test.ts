import { expect } from "bun:test";
import { findOverlaps } from "../../../packages/shell/src/testing/overlaps.fixture.js";
import { openPage } from "../../../packages/shell/src/testing/pages.fixture.js";
import { browserTest } from "../../../scripts/testing/chromium.fixture.js";
import { tempTree } from "../../../scripts/testing/tempTree.fixture.js";
import { spawnExample } from "../../server/src/spawnExample.fixture.js";

const viewport = { width: 900, height: 500 };
/** A new player's view is centred on the cell 0, 0. */
const clickOrigin = (page) => page.mouse.click(viewport.width / 2, viewport.height / 2);
const hasCoins = (page, amount) => page.locator(`.purse .coins:text-is("${amount}")`).waitFor();

/** The tests' Chromium emulates a GPU, which is far slower for a 2D canvas than none. */
function drawWithoutGpu() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { ...options, willReadFrequently: true });
  };
}

browserTest("two players contest a cell, share it and chat, and a reload finds it all again", async (browser) => {
  const server = await spawnExample("builder", { DATA_DIR: tempTree({}) });
  const errors = [];
  async function open() {
    const context = await browser.newContext({ viewport, reducedMotion: "reduce" });
    await context.addInitScript(drawWithoutGpu);
    return openPage(context, server.url, errors);
  }
  const [ann, bob] = await Promise.all([open(), open()]);

  await ann.getByRole("button", { name: "Claim" }).click();
  await clickOrigin(ann);
  await hasCoins(ann, 110); // 120, less 2 + 2.25 + 2.5 + 2.75 for four cells

  await hasCoins(bob, 120);
  await clickOrigin(bob);
  await bob.locator(".news", { hasText: "This land is somebody else's." }).waitFor();
  await hasCoins(bob, 120);

  const markup = '<img src=x onerror="alert(1)"> 5';
  await bob.getByLabel("Message").fill(markup.slice(0, -1));
  await bob.keyboard.press("Digit5");
  await bob.keyboard.press("Enter");
  await ann.getByRole("log").getByText(markup).waitFor();
  expect(await ann.locator("img").count()).toBe(0);
  expect(await bob.locator("[aria-pressed=true]").textContent()).toContain("Cottage");

  await bob.mouse.click(viewport.width / 2, viewport.height / 2 - 40);
  await ann.getByRole("region", { name: "Leaderboard" }).getByText("24").waitFor();
  await ann.reload();
  await hasCoins(ann, 110);
  await ann.getByRole("log").getByText(markup).waitFor();
  await ann.mouse.click(viewport.width / 2, viewport.height / 2 - 40);
  await ann.getByText("Cottage at -1, -1").waitFor();
  await ann.getByRole("button", { name: "Let them build on my land" }).click();
  await ann.getByRole("button", { name: "building on my land" }).waitFor();
  await clickOrigin(bob);
  await bob.getByText("Goal 2 of 9").waitFor();
  expect([...errors, server.output.stderr].filter(Boolean)).toEqual([]);
});

browserTest(
  "on a phone the first tap shows the price, the second builds, and no panel covers another",
  async (browser) => {
    const server = await spawnExample("builder", { DATA_DIR: tempTree({}) });
    const errors = [];
    const context = await browser.newContext({
      viewport: { width: 360, height: 640 },
      hasTouch: true,
      reducedMotion: "reduce",
    });
    await context.addInitScript(drawWithoutGpu);
    const page = await openPage(context, server.url, errors);
    await hasCoins(page, 120);
    await page.touchscreen.tap(180, 320);
    await page.getByText("Tap again to pay.").waitFor();
    await hasCoins(page, 120);
    await page.touchscreen.tap(180, 320);
    await page.getByText("+24 a minute · 1 cell").waitFor();

    // Zoomed in twice, this place is still the cottage's. Before, it was the next cell's.
    await page.getByRole("button", { name: "Look" }).tap();
    const cdp = await context.newCDPSession(page);
    for (const [type, ...xs] of [["touchStart", 140, 220], ["touchMove", 100, 260], ["touchEnd"]]) {
      await cdp.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ id, x, y: 320 })) });
    }
    await page.touchscreen.tap(235, 320);
    await page.getByText("Cottage at 0, 0").waitFor();
    expect(await findOverlaps(page, ".card, .jg-chat, .drawers")).toEqual([]);
    await page.getByRole("button", { name: "Chat" }).tap();
    await page.getByLabel("Message").waitFor();
    expect(await findOverlaps(page, ".card, .jg-chat, .drawers")).toEqual([]);
    expect(errors).toEqual([]);
  },
);
