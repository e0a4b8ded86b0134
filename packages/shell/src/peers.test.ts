import { expect, onTestFinished } from "bun:test";
import { p2p } from "@jgengine/core/runtime/adapter";
import { createSignalServer } from "@jgengine/node";
import { browserTest } from "../../../scripts/testing/chromium.fixture.js";
import { waitForPixels, waitForStatus } from "./testing/pages.fixture.js";
import { isHero, serveApp, showsHero } from "./testing/serve.fixture.js";

/** Serves a signalling endpoint, and pages of a game that meets there. */
async function servePeers(browser, multiplayer) {
  const { open, errors, context } = await serveApp(browser);
  // With this, pages name their addresses outright, and send no multicast to look each other up.
  await context.grantPermissions(["microphone"]);
  const signals = createSignalServer({ port: 0 });
  onTestFinished(signals.close);
  await signals.start();
  const query = `?${new URLSearchParams({
    multiplayer: JSON.stringify(multiplayer),
    props: JSON.stringify({ signalUrl: `ws://127.0.0.1:${signals.port()}` }),
  })}`;
  return { errors, open: () => open(query) };
}

browserTest("one page hosts, and another joins by its code, plays, and is told when the host goes", async (browser) => {
  const { open, errors } = await servePeers(browser, p2p({ authority: "server" }));
  const [host, guest] = await Promise.all([open(), open()]);
  const enter = async (code) => {
    await guest.getByLabel("Room code").fill(code);
    await guest.keyboard.press("Enter");
  };
  /** Drawing in software is slow, and nothing here needs more than one frame. */
  const stopDrawing = (page) => page.waitForFunction(() => window.three).then(() => page.evaluate(() => stepFrame(0)));

  await host.getByText("Host a game").click();
  const code = await host.locator(".jg-room code").textContent();
  await stopDrawing(host);
  await host.evaluate(() => world.run("paint", "é".repeat(100_000)));
  await enter("wrong");
  await guest.getByText("There is no such room").waitFor();
  await guest.getByText("Host or join another").click();
  await enter(code.toLowerCase());
  await waitForStatus(guest, "connected");
  await stopDrawing(guest);
  expect(await guest.evaluate(() => world.ctx.game.store.get("wall") === "é".repeat(2_000_000))).toBe(true);
  const guestId = await guest.evaluate(() => world.userId);
  expect(await host.evaluate(() => world.ctx.game.players.ids().toSorted())).toEqual([guestId, "player"]);

  // The host's tab is hidden, and its timers as good as stop.
  await host.evaluate(() => {
    window.setTimeout = () => 0;
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await guest.waitForFunction(() => {
    world.setInput({ held: ["moveForward"] });
    world.advance(0.05);
    return Math.abs(world.ctx.scene.entity.get(world.userId).position[2]) > 1;
  });
  expect(await guest.evaluate(() => world.run("tap"))).toEqual({ ok: true });

  await host.close();
  await guest.getByText("The host has left").waitFor();
  await guest.addInitScript(() => delete window.RTCPeerConnection);
  await guest.reload();
  await guest.getByText("Host a game").click();
  await guest.getByText("Multiplayer is not available").waitFor();
  expect(errors).toEqual([]);
});

browserTest(
  "in a presence-only room with a name, each page runs its own world and draws the other's body",
  async (browser) => {
    const { open, errors } = await servePeers(browser, p2p({ room: "den" }));
    const [first, second] = await Promise.all([open(), open()]);
    await second.waitForFunction(() => window.world && document.querySelector("canvas[data-ready]"));
    await second.evaluate(() => {
      world.ctx.scene.entity.update("player", { position: [-2, 0, 3], meta: { name: "<b>Bob</b>" } });
      stepFrame(0.05);
    });
    await first.waitForFunction(() => window.world?.others()[0]?.position[2] === 3);
    await first.getByText("<b>Bob</b>").waitFor();
    expect(await first.evaluate(() => world.ctx.scene.entity.ids())).toEqual(["player"]);
    // With its own body gone, all that is left of a hero's colour is the other's.
    await first.evaluate(() => world.ctx.scene.entity.despawn("player"));
    await showsHero(first);
    await second.evaluate(() => {
      world.ctx.scene.entity.update("player", { hidden: true });
      stepFrame(0.1);
    });
    await waitForPixels(first, isHero, 0, 0);
    expect(errors).toEqual([]);
  },
);
