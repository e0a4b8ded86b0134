import { expect } from "bun:test";
import { openPage, waitForPixels } from "../../../packages/shell/src/testing/pages.fixture.js";
import { browserTest } from "../../../scripts/testing/chromium.fixture.js";
import { spawnExample } from "../../server/src/spawnExample.fixture.js";

browserTest("a player starts a run, takes a draft, reaches the end and starts again", async (browser) => {
  const server = await spawnExample("survivor", {});
  const errors = [];
  const context = await browser.newContext({ viewport: { width: 320, height: 240 } });
  const page = await openPage(context, `${server.url}/?speed=8&seconds=24`, errors);
  const dialog = (name) => page.getByRole("dialog", { name });
  await waitForPixels(page, ([r, g, b]) => g > b && g > r && g > 60, 0.05);
  await page.getByRole("button", { name: "Light the lantern" }).click();

  await dialog("Level 2").waitFor();
  expect(await dialog("Level 2").getByRole("button").count()).toBe(3);
  while (!(await dialog("Dawn breaks").isVisible())) {
    await page.keyboard.press("Digit1");
    await dialog(/^Level|^Dawn/).waitFor();
  }
  expect(await dialog("Dawn breaks").innerText()).toMatch(/Survived\s+0:24\s+Level\s+[2-9]\s+Banished\s+[1-9]/);

  await page.keyboard.press("Enter");
  await page.getByRole("meter", { name: "Level 1" }).waitFor();
  expect([...errors, server.output.stderr].filter(Boolean)).toEqual([]);
});
