import type { BrowserContext, Page } from "playwright-core";

/** Long enough for a busy machine that draws in software. */
const PATIENCE_MS = 30_000;

/** Runs in the page. Filling pixels in software is most of a test's cost, so frames that nobody reads leave that out. */
function drawOnlyWhileWatched() {
  const gl = WebGL2RenderingContext.prototype;
  globalThis.watchers = 0;
  for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
    const draw = gl[name];
    gl[name] = function (...args) {
      // What is drawn outside a frame, such as a filtered sky, may be kept for later ones.
      if (globalThis.watchers > 0 || !globalThis.isInFrame) draw.apply(this, args);
    };
  }
  const request = requestAnimationFrame;
  globalThis.requestAnimationFrame = (callback) =>
    request((time) => {
      globalThis.isInFrame = true;
      try {
        callback(time);
      } finally {
        globalThis.isInFrame = false;
      }
    });
}

/**
 * Opens a page, and adds its uncaught errors and console errors to `errors`. A socket that is refused is not one. Its
 * frames fill pixels only for `readPixels` and `screenshot`.
 */
export async function openPage(context: BrowserContext, url: string, errors: string[]): Promise<Page> {
  const page = await context.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => {
    if (message.type() === "error" && !message.text().startsWith("WebSocket connection")) errors.push(message.text());
  });
  await page.addInitScript(drawOnlyWhileWatched);
  await page.goto(url);
  return page;
}

export function waitForStatus(page: Page, status: string): Promise<void> {
  const scene = status === "connected" ? ":has(canvas[data-ready])" : "";
  return page.locator(`.jg-host[data-status=${status}]${scene}`).waitFor();
}

/** Waits until a page has drawn some more frames. */
export function waitFrames(page: Page, count: number): Promise<void> {
  return page.evaluate(async (count) => {
    for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
  }, count);
}

/** The canvas's next frame, as `[r, g, b]` for each pixel of a 96 by 64 copy. */
export function readPixels(page: Page): Promise<number[][]> {
  return page.evaluate(async () => {
    // A WebGL canvas can be read only in the frame that drew it. This callback follows the renderer's.
    globalThis.watchers++;
    await new Promise(requestAnimationFrame);
    globalThis.watchers--;
    const copy = new OffscreenCanvas(96, 64).getContext("2d", { willReadFrequently: true });
    copy.drawImage(document.querySelector("canvas"), 0, 0, 96, 64);
    const { data } = copy.getImageData(0, 0, 96, 64);
    return Array.from({ length: 96 * 64 }, (_, i) => [...data.subarray(4 * i, 4 * i + 3)]);
  });
}

/** Saves a picture of the page. */
export async function screenshot(page: Page, path: string): Promise<void> {
  await page.evaluate(() => globalThis.watchers++);
  await waitFrames(page, 2);
  await page.screenshot({ path });
  await page.evaluate(() => globalThis.watchers--);
}

/** Waits until the share of the canvas's pixels that pass `matches` is from `least` to `most`. */
export async function waitForPixels(page: Page, matches: (rgb: number[]) => boolean, least: number, most = 1) {
  await page.locator("canvas").waitFor();
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const pixels = await readPixels(page);
    const share = pixels.filter(matches).length / pixels.length;
    if (share >= least && share <= most) return;
    if (Date.now() > deadline) throw new Error(`${share} of the pixels, not ${least} to ${most}, pass ${matches}`);
  }
}

/** Moves a captured mouse. Playwright's own mouse has only places, which a captured one lacks. */
export function moveMouseBy(page: Page, movementX: number, movementY: number): Promise<boolean> {
  const move = (by) => document.pointerLockElement.dispatchEvent(new MouseEvent("mousemove", by));
  return page.evaluate(move, { movementX, movementY });
}

/** Clicks the middle of the page, and waits until the mouse is captured and its moves count. */
export async function captureMouse(page: Page): Promise<void> {
  const { width, height } = page.viewportSize();
  await page.mouse.click(width / 2, height / 2);
  await page.waitForFunction(() => document.pointerLockElement);
  await waitFrames(page, 1);
  await moveMouseBy(page, 0, 0);
}
