import { expect } from "bun:test";
import { findOverlaps } from "../../../packages/shell/src/testing/overlaps.fixture.js";
import { openPage, readPixels, waitForStatus, waitFrames } from "../../../packages/shell/src/testing/pages.fixture.js";
import { browserTest } from "../../../scripts/testing/chromium.fixture.js";
import { tempTree } from "../../../scripts/testing/tempTree.fixture.js";
import { spawnServer } from "./server/server.fixture.js";

const viewport = { width: 400, height: 280 };
const tag = (page, text) => page.locator(`.jg-tag:text-is("${text}")`);
const hasTag = (page, text) => tag(page, text).waitFor({ state: "attached" });
const toggle = (page, name) => page.getByRole("button", { name, exact: true }).click();
const holds = (page, good, amount) => page.locator(`.purse [title=${good}] b:text-is("${amount}")`).waitFor();

/** Runs in the page. Nobody watches these pages, and each frame costs, so they get ten in a second. */
function drawSeldom() {
  const request = requestAnimationFrame;
  const waiting = new Map();
  let lastId = 0;
  globalThis.requestAnimationFrame = (callback) => {
    waiting.set(++lastId, callback);
    return lastId;
  };
  globalThis.cancelAnimationFrame = (id) => waiting.delete(id);
  (function draw(time) {
    for (const [id, callback] of [...waiting]) if (waiting.delete(id)) callback(time);
    setTimeout(() => request(draw), 100);
  })(0);
}

async function newContext(browser, options) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  await context.addInitScript(drawSeldom);
  return context;
}

async function press(page, key, onceOffered) {
  await page.locator(".prompt", { hasText: onceOffered }).waitFor();
  await page.keyboard.press(key);
}

/** Each player arrives facing a tree, whose trunk stops them however long the key is held. */
async function fellTree(page) {
  await page.keyboard.down("KeyW");
  await page.locator(".prompt", { hasText: "Chop wood" }).waitFor();
  await page.keyboard.up("KeyW");
  for (const wood of [2, 4, 6]) {
    await page.keyboard.press("KeyE");
    await holds(page, "wood", wood);
  }
}

async function lightCampfire(page) {
  await page.keyboard.press("Digit1");
  await press(page, "KeyE", "Build a campfire");
  await holds(page, "wood", 2);
}

const LOOKS = {
  meadow: [([r, g, b]) => g > r + 15 && g > b + 30, 0.25, 0.95],
  // Only the cherry trees are so pink, so the ground alone does not pass.
  blossom: [([r, g, b]) => r > g + 30 && b > g, 0.001, 0.3],
};

/** One drawn frame answers for all the looks, as each costs a second in software. */
async function showsValley(page) {
  let missing = Object.keys(LOOKS);
  for (let tries = 0; tries < 10 && missing.length > 0; tries++) {
    const pixels = await readPixels(page);
    const shows = ([matches, least, most]) => {
      const share = pixels.filter(matches).length / pixels.length;
      return share >= least && share <= most;
    };
    missing = Object.keys(LOOKS).filter((name) => !shows(LOOKS[name]));
  }
  expect(missing).toEqual([]);
}

browserTest(
  "two players chat, gather and build, the server is killed, and they carry on with all that they had",
  async (browser) => {
    const DATA_DIR = tempTree({});
    const server = await spawnServer({ DATA_DIR });
    const errors = [];
    const pages = [];
    let hasWalked = false;
    const watch = (socket) =>
      socket.on("framesent", ({ payload }) => (hasWalked ||= /"(move[A-Z]|jump)/.test(payload)));
    for (const name of ["Hazel", "Rowan"]) {
      const context = await newContext(browser, { viewport });
      context.on("page", (page) => page.on("websocket", watch));
      pages.push(await openPage(context, server.url, errors));
      await hasTag(pages.at(-1), name);
    }
    const [hazel, rowan] = pages;
    const both = (step) => Promise.all(pages.map(step));

    await both((page) => toggle(page, "People"));
    await rowan.getByLabel("Your name").fill("<b>Ro</b>");
    await rowan.keyboard.press("Enter");
    await Promise.all([hasTag(hazel, "<b>Ro</b>"), hasTag(rowan, "Hazel")]);

    await rowan.keyboard.press("Enter");
    await rowan.keyboard.down("KeyW");
    await rowan.keyboard.type("ad 1<i>");
    await waitFrames(rowan, 2);
    await rowan.keyboard.up("KeyW");
    await rowan.keyboard.press("Enter");
    await hazel.getByRole("log").getByText("<b>Ro</b> wad 1<i>").waitFor();
    expect(hasWalked).toBe(false);
    await both((page) => toggle(page, "People"));
    await showsValley(rowan);
    await both(fellTree);
    expect(hasWalked).toBe(true);
    await both(lightCampfire);
    await both((page) => hasTag(page, "Hazel's campfire").then(() => hasTag(page, "<b>Ro</b>'s campfire")));
    await press(rowan, "KeyX", "Take down your campfire");
    await holds(rowan, "wood", 6);
    await tag(hazel, "<b>Ro</b>'s campfire").waitFor({ state: "detached" });

    await server.stop("SIGKILL");
    await both((page) => page.getByText("Connection lost. Reconnecting…").waitFor());
    const restarted = await spawnServer({ DATA_DIR, PORT: server.port });
    await both((page) => waitForStatus(page, "connected"));

    async function isIntact(page) {
      await Promise.all([holds(page, "wood", page === hazel ? 2 : 6), holds(page, "coins", 10)]);
      await hasTag(page, "Hazel's campfire");
      expect(await tag(page, "<b>Ro</b>'s campfire").count()).toBe(0);
      expect((await page.locator(".jg-entity-tag").allTextContents()).sort()).toEqual(["<b>Ro</b>", "Hazel"]);
    }
    await both(isIntact);
    await hazel.reload();
    await isIntact(hazel);

    await lightCampfire(rowan);
    await hasTag(hazel, "<b>Ro</b>'s campfire");
    await press(hazel, "KeyX", "Take down your campfire");
    await holds(hazel, "wood", 6);
    await tag(rowan, "Hazel's campfire").waitFor({ state: "detached" });
    await showsValley(hazel);
    expect([...errors, server.output.stderr, restarted.output.stderr].filter(Boolean)).toEqual([]);
  },
  180_000,
);

browserTest("?solo plays the same game without opening a socket, on a phone by touch alone", async (browser) => {
  const server = await spawnServer({ DATA_DIR: tempTree({}) });
  const [errors, sockets] = [[], []];
  const page = await openPage(
    await newContext(browser, { viewport: { width: 360, height: 640 }, hasTouch: true }),
    "about:blank",
    errors,
  );
  page.on("websocket", (socket) => sockets.push(socket.url()));
  await page.goto(`${server.url}/?solo`);
  await waitForStatus(page, "connected");
  const tap = (name) => page.getByRole("button", { name }).tap();
  const cdp = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => cdp.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x: 70, y: 570 });
  await touch("touchMove", { x: 70, y: 510 });
  await page.locator(".prompt", { hasText: "Chop wood" }).waitFor();
  await touch("touchEnd");
  for (const wood of [2, 4, 6]) {
    await tap("Work");
    await holds(page, "wood", wood);
  }

  await tap(/^Build$/);
  await tap("cottage");
  await tap("Build a cottage");
  await page.getByText("You need another 10 wood, 8 stone.").waitFor();
  await tap(/^Build$/);
  await tap("campfire");
  await tap("Work");
  await hasTag(page, "Hazel's campfire");
  await tap("Bag");
  await tap("Put down 2 wood");
  await holds(page, "wood", 0);
  await tap("Bag");
  await tap("Pick up 2 wood");
  await holds(page, "wood", 2);

  // A passing message may lie over a drawer.
  const parts = ".jg-panel:not([data-panel=toasts]), .jg-touch-stick, .jg-touch-button";
  expect(await findOverlaps(page, parts)).toEqual([]);
  await tap(/^Build$/);
  expect(await findOverlaps(page, parts)).toEqual([]);
  expect({ errors, sockets }).toEqual({ errors: [], sockets: [] });
});
