import { expect } from "bun:test";
import { browserTest, fullBrowserTest } from "../../../../scripts/testing/chromium.fixture.js";
import { captureMouse, moveMouseBy, waitForPixels, waitFrames } from "../testing/pages.fixture.js";
import { serveApp } from "../testing/serve.fixture.js";

async function openFirstPerson(browser) {
  const { open, errors } = await serveApp(browser);
  const page = await open("?first-person");
  await waitForPixels(page, ([r, g]) => g > r + 20, 0.2);
  const holds = (actions) =>
    page.waitForFunction((all) => `${world.ctx.game.players.input("player").held}` === all, actions);
  async function aim() {
    await waitFrames(page, 2);
    return page.evaluate(() => controls.aim());
  }
  return { page, errors, holds, aim };
}
const near = (numbers) => numbers.map((number) => expect.closeTo(number, 5));

fullBrowserTest(
  "in first person the captured mouse aims from the eyes, and steers the same frame's step",
  async (browser) => {
    const { page, errors, aim } = await openFirstPerson(browser);
    expect(await aim()).toEqual({ origin: [0, 1.5, 0], direction: near([0, 0, 1]) });
    expect(await page.evaluate(() => [three().camera.fov, three().scene.getObjectByName("hero")])).toEqual([
      80,
      undefined,
    ]);

    await captureMouse(page);
    await page.locator("[data-mouse=locked]").waitFor();
    await page.evaluate(() => controls.turnTo(0, 0));
    await moveMouseBy(page, 50, -30);
    // Right of +Z is -X.
    const { sin, cos } = Math;
    expect((await aim()).direction).toEqual(near([-sin(0.5) * cos(0.3), sin(0.3), cos(0.5) * cos(0.3)]));
    await moveMouseBy(page, 0, 9000);
    expect((await aim()).direction[1]).toBeCloseTo(-sin(1.55), 5);

    const velocity = await page.evaluate(() => {
      dispatchEvent(new KeyboardEvent("keydown", { code: "KeyW" }));
      stepFrame(0.05);
      controls.turnTo(-Math.PI / 2, 0);
      stepFrame(0.05);
      return world.ctx.scene.entity.get("player").velocity;
    });
    expect(velocity).toEqual(near([-5, 0, 0]));

    await page.evaluate(() => root.unmount());
    await page.waitForFunction(() => document.pointerLockElement === null);
    expect(errors).toEqual([]);
  },
);

fullBrowserTest(
  "mouse buttons count once the mouse is captured, and are let go on blur and when it is freed",
  async (browser) => {
    const { page, errors, holds } = await openFirstPerson(browser);
    const taps = () => page.evaluate(() => world.ctx.game.economy.balance("player", "taps"));
    await page.mouse.click(160, 120, { button: "right" });
    await captureMouse(page);
    await waitFrames(page, 10);
    expect(await taps()).toBe(0);

    for (const distract of [() => dispatchEvent(new Event("blur")), () => document.exitPointerLock()]) {
      await page.keyboard.down("KeyW");
      await page.mouse.down();
      await page.mouse.down({ button: "right" });
      await holds("moveForward,tap,fire");
      await page.evaluate(distract);
      await holds("");
      await page.keyboard.up("KeyW");
      await page.mouse.up({ button: "right" });
      await page.mouse.up();
    }
    expect(await taps()).toBe(2);

    await captureMouse(page);
    await page.evaluate(() => stepFrame(0.01));
    await page.mouse.down();
    await page.mouse.up();
    const isDownInNextFrame = () =>
      page.evaluate(() => {
        stepFrame(0.01);
        return controls.isDown("fire");
      });
    expect([await isDownInNextFrame(), await isDownInNextFrame()]).toEqual([true, false]);
    await expect(page.evaluate(() => controls.isDown("fier"))).rejects.toThrow('"fier"');
    await expect(page.evaluate(() => controls.roamTo([0, 0, 0]))).rejects.toThrow("for spectators");
    expect(errors).toEqual([]);
  },
);

fullBrowserTest(
  "pointer lock that is refused just after Escape gives no unhandled rejection and no camera jump",
  async (browser) => {
    const { page, errors, aim } = await openFirstPerson(browser);
    await captureMouse(page);
    await moveMouseBy(page, 40, 10);
    const before = await aim();

    // Escape is the browser's own key, which a page's test cannot press, so this refuses as Chromium then does.
    await page.evaluate(() => {
      document.exitPointerLock();
      window.refusals = 0;
      gl.domElement.requestPointerLock = async () => {
        refusals++;
        throw new DOMException("The user has exited the lock before this request was completed.", "SecurityError");
      };
    });
    await page.locator("[data-mouse=free]").waitFor();
    await page.mouse.click(20, 200);
    await page.mouse.move(300, 60, { steps: 3 });
    expect(await aim()).toEqual(before);
    expect(await page.evaluate(() => refusals)).toBe(1);

    // The next capture begins with a move that spans all the way that the free cursor went.
    await page.evaluate(() => {
      delete gl.domElement.requestPointerLock;
      const leap = () => gl.domElement.dispatchEvent(new MouseEvent("mousemove", { movementX: 280, movementY: -140 }));
      document.addEventListener("pointerlockchange", leap, { once: true });
    });
    await page.mouse.down();
    await page.mouse.up();
    await page.locator("[data-mouse=locked]").waitFor();
    expect(await aim()).toEqual(before);
    expect(errors).toEqual([]);
  },
);

browserTest("where pointer lock is always refused, dragging looks and buttons count until Escape", async (browser) => {
  const { page, errors, holds, aim } = await openFirstPerson(browser);
  await page.evaluate(() => {
    gl.domElement.requestPointerLock = () => void document.dispatchEvent(new Event("pointerlockerror"));
  });
  await page.mouse.click(160, 120);
  await page.locator("[data-mouse=drag]").waitFor();
  await page.mouse.down();
  await page.mouse.move(210, 120, { steps: 2 });
  await holds("fire");
  expect((await aim()).direction).toEqual(near([-Math.sin(0.5), 0, Math.cos(0.5)]));

  await page.keyboard.press("Escape");
  await page.locator("[data-mouse=free]").waitFor();
  await holds("");
  expect(errors).toEqual([]);
});
