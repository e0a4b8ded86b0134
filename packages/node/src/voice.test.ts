import { expect, onTestFinished } from "bun:test";
import { join as joinPath } from "node:path";
import { createGameHost, memoryPersistence } from "@jgengine/ws/host";
import { fullBrowserTest } from "../../../scripts/testing/chromium.fixture.js";
import { createGameWsServer } from "./index.js";

const [LOUD, SILENT] = [0.1, 0.01];
/** Holds at least one beep of the fake microphone. */
const LISTEN_SECONDS = 0.7;

fullBrowserTest("audio passes between two pages only while push-to-talk is held", async (browser) => {
  const host = createGameHost({ persistence: memoryPersistence() });
  const sockets = createGameWsServer({ host, allowAnonymous: true, port: 0 });
  await sockets.start();
  const { outputs } = await Bun.build({ entrypoints: [joinPath(import.meta.dir, "testing/voicePage.fixture.ts")] });
  const html = () =>
    new Response('<script type="module" src="/page.js"></script>', { headers: { "content-type": "text/html" } });
  const site = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch: ({ url }) => (url.endsWith(".js") ? new Response(outputs[0]) : html()),
  });
  onTestFinished(() => Promise.all([host.close(), sockets.close(), site.stop(true)]));

  async function open(userId, ownsAudio) {
    const page = await browser.newPage();
    await page.goto(site.url.href);
    await page.evaluate((args) => join(...args), [`ws://127.0.0.1:${sockets.port()}`, userId, ownsAudio]);
    return page;
  }
  // Ann leaves the microphone and playback to the call, and Bob sees to both himself.
  const [ann, bob] = await Promise.all([open("ann", false), open("bob", true)]);
  const heard = (page, ...args) => page.evaluate((args) => peakFrom(...args), args);
  for (const page of [ann, bob]) await page.waitForFunction(() => call.peers()[0]?.state === "connected");

  await ann.evaluate(() => pushToTalk.press());
  const [fromAnn, fromBob] = await Promise.all([heard(bob, "ann", 20, LOUD), heard(ann, "bob", LISTEN_SECONDS)]);
  expect(fromAnn).toBeGreaterThan(LOUD);
  expect(fromBob).toBeLessThan(SILENT);

  await ann.evaluate(() => pushToTalk.release());
  await bob.evaluate(() => pushToTalk.press());
  expect(await heard(ann, "bob", 20, LOUD)).toBeGreaterThan(LOUD);
  // What was on its way may still play, so it has a few tries to find silence.
  let peak = Infinity;
  for (let tries = 0; tries < 5 && peak >= SILENT; tries++) peak = await heard(bob, "ann", LISTEN_SECONDS);
  expect(peak).toBeLessThan(SILENT);

  const isPlaying = (page) => page.evaluate(() => speakers.map(({ muted, paused }) => !muted && !paused));
  expect([await isPlaying(ann), await isPlaying(bob)]).toEqual([[true], [false]]);
  await expect(bob.evaluate(() => joinCall())).rejects.toThrow("already");
  await ann.evaluate(() => call.leave());
  await bob.waitForFunction(() => streams.size === 0 && call.peers().length === 0);
  expect(await Promise.all([ann, bob].map((page) => page.evaluate(() => errors)))).toEqual([[], []]);
});
