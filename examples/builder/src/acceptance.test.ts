import { expect } from "bun:test";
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
