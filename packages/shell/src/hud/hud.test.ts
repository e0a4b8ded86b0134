import { expect, test } from "bun:test";
import { browserTest } from "../../../../scripts/testing/chromium.fixture.js";
import { defineGame } from "../defineGame.js";
import { waitFrames } from "../testing/pages.fixture.js";
import { serveApp } from "../testing/serve.fixture.js";

test("a game that is only a HUD needs one, and refuses what a scene would show", () => {
  const game = { name: "idle", presentation: "hud", GameUI: () => null };
  expect(() => defineGame({ ...game, GameUI: undefined })).toThrow("shows only its GameUI");
  expect(() => defineGame({ ...game, camera: { rig: "orbit" } })).toThrow("camera needs a scene");
  expect(() => defineGame({ ...game, controls: { gamepad: false, pointer: {} } })).toThrow("controls.pointer needs");
  expect(() => defineGame({ ...game, presentation: "2d" })).toThrow('not "2d"');
});

/** Runs in the page. Gives what sticks out of the window, or overlaps another panel. */
function misfits() {
  const boxes = [...document.querySelectorAll(".jg-panel")].map((one) => [
    one.dataset.panel,
    one.getBoundingClientRect(),
  ]);
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const isOut = ({ left, top, right, bottom }) => left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  const all = [...document.querySelectorAll(".jg-panel, .jg-slot, .jg-toast, .jg-modal, .jg-modal footer *")];
  return [
    ...all.filter((one) => isOut(one.getBoundingClientRect())).map((one) => one.className),
    ...boxes.filter(([, a]) => boxes.some(([, b]) => a !== b && meet(a, b))).map(([id]) => id),
  ];
}

browserTest("a HUD alone steps, takes keys, fits a phone, and has its stacks and panels dragged", async (browser) => {
  const { open, errors, context } = await serveApp(browser, "../hud/hud");
  const page = await open();
  const press = (name, role = "button") => page.getByRole(role, { name }).click();
  const middleOf = async (name) => {
    const { x, y, width, height } = await page.getByRole("button", { name }).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  async function drag(from, to) {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y);
    await page.mouse.up();
  }
  async function goldAfter(key) {
    await page.keyboard.press(key);
    await waitFrames(page, 3);
    return page.getByRole("meter").getAttribute("aria-valuenow");
  }

  await page.setViewportSize({ width: 360, height: 640 });
  await page.waitForFunction(() => window.world?.ctx.time.now() > 0.05);
  expect(await page.locator("canvas").count()).toBe(0);
  expect(await goldAfter("KeyM")).toBe("1");
  await waitFrames(page, 2);
  const readMap = (map) => [...map.getContext("2d").getImageData(0.75 * map.width, map.height / 2, 1, 1).data];
  expect(await page.locator(".jg-minimap").evaluate(readMap)).toEqual([255, 0, 0, 255]);

  await drag(await middleOf("Slot 1: Ore"), await middleOf("Slot 4"));
  const fingers = await context.newCDPSession(page);
  const [from, to] = [await middleOf("Slot 4: Ore"), await middleOf("Slot 9")];
  for (const [type, ...touchPoints] of [["touchStart", from], ["touchMove", to], ["touchEnd"]]) {
    await fingers.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await page.getByRole("button", { name: "Slot 9: Ore", pressed: false }).waitFor();

  await press("Settings");
  expect(await goldAfter("KeyM")).toBe("1");
  await press("Controls", "radio");
  await press("Mine: M");
  expect(await goldAfter("KeyN")).toBe("1");
  for (const [width, height] of [
    [640, 360],
    [360, 640],
  ]) {
    await page.setViewportSize({ width, height });
    await page.evaluate(() => toasts.show("w".repeat(90)));
    expect(await page.evaluate(misfits)).toEqual([]);
  }

  await press("Graphics", "radio");
  await press("Move panels");
  await drag(await middleOf("Move Gold"), { x: 359, y: 400 });
  await press("Done");
  expect([await goldAfter("KeyM"), await goldAfter("KeyN")]).toEqual(["1", "2"]);
  await page.setViewportSize({ width: 300, height: 400 });
  await page.reload();
  const { x, y, width } = await page.getByRole("region", { name: "Gold" }).boundingBox();
  expect([x + width > 280, y > 150]).toEqual([true, true]);
  expect([await page.evaluate(misfits), errors]).toEqual([[], []]);
});
