import { expect } from "bun:test";
import { memoryWorldPersistence } from "@jgengine/node";
import { browserTest } from "../../../scripts/testing/chromium.fixture.js";
import { game } from "./testing/game.fixture.js";
import { waitForPixels, waitForStatus, waitFrames } from "./testing/pages.fixture.js";
import { serveApp, serveWorld, showsHero } from "./testing/serve.fixture.js";

browserTest("solo, keys follow their codes, are let go when attention moves, and no tap is lost", async (browser) => {
  const { open, errors } = await serveApp(browser);
  const page = await open();
  await showsHero(page);
  const holds = (actions) =>
    page.waitForFunction((all) => `${world.ctx.game.players.input("player").held}` === all, actions);
  const taps = () => page.evaluate(() => world.ctx.game.economy.balance("player", "taps"));

  for (const distract of [
    () => page.evaluate(() => dispatchEvent(new Event("blur"))),
    () =>
      page.evaluate(() => {
        Object.defineProperty(document, "hidden", { value: true, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
        delete document.hidden;
      }),
    () => page.focus("input"),
  ]) {
    await page.keyboard.down("KeyW");
    await holds("moveForward");
    await distract();
    await holds("");
    await page.keyboard.up("KeyW");
  }
  await page.keyboard.type("wt");
  expect(await page.inputValue("input")).toBe("wt");

  await page.mouse.move(200, 150);
  await page.mouse.down();
  await page.mouse.move(100, 150);
  await page.mouse.up();
  await page.waitForFunction(() => world.ctx.game.players.input("player").look.yaw === 0.5);
  expect(await taps()).toBe(0);
  // Both events come in one task, so no frame is drawn between them. The letter is another layout's.
  await page.evaluate(() => {
    for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code: "KeyT", key: "y" }));
  });
  await page.waitForFunction(() => world.ctx.game.economy.balance("player", "taps") === 1);

  expect(await page.evaluate(() => gl.info.memory.geometries)).toBeGreaterThan(0);
  await page.evaluate(() => root.unmount());
  await page.waitForFunction(() => gl.info.memory.geometries === 0 && gl.getContext().isContextLost());
  expect(await page.evaluate(() => world.status)).toBe("closed");
  expect(errors).toEqual([]);
});

browserTest(
  "hosted in StrictMode, one socket brings one guest, who is kept, displaced and told of refusals",
  async (browser) => {
    const { open, errors } = await serveApp(browser);
    const server = await serveWorld("the first secret of the test");
    const port = server.port();
    const query = `?ws=ws://127.0.0.1:${port}`;
    const page = await open(query);
    await waitForStatus(page, "connected");
    const mounted = await page.evaluate(() => performance.now());
    await showsHero(page);
    // React-three-fiber tears down half a second after an unmount, and StrictMode rehearses one.
    await page.waitForFunction((mounted) => performance.now() > mounted + 2000, mounted);
    await showsHero(page);
    const players = (tab) => tab.evaluate(() => world.ctx.game.players.ids());
    const first = await players(page);
    expect([first.length, server.ws.connectionCount()]).toEqual([1, 1]);

    const newer = await open(query);
    await page.getByText("You are playing somewhere else").waitFor();
    await showsHero(newer);
    expect(await players(newer)).toEqual(first);
    await newer.close();

    await server.close();
    await page.getByText("Play here").click();
    await page.getByText("The server cannot be reached").waitFor();
    expect(await page.locator("canvas").count()).toBe(0);
    await serveWorld("another secret altogether", port);
    await page.getByText("Try again").click();
    await page.getByText("Join as a new guest").click();
    await waitForStatus(page, "connected");
    await showsHero(page);
    expect(await players(page)).not.toEqual(first);
    expect(errors).toEqual([]);
  },
);

browserTest("a solo game with persist is saved as its page goes, and loaded by the next", async (browser) => {
  const { open, errors } = await serveApp(browser);
  const page = await open();
  for (const taps of [1, 2]) {
    await showsHero(page);
    await page.keyboard.press("KeyT");
    await page.waitForFunction((taps) => world.ctx.game.economy.balance("player", "taps") === taps, taps);
    await page.reload();
  }
  expect(errors).toEqual([]);
});

browserTest("a page that is older than its server's game offers to reload", async (browser) => {
  const { open } = await serveApp(browser);
  const server = await serveWorld("a secret of sixteen", 0, { ...game, version: 2 });
  const page = await open(`?ws=ws://127.0.0.1:${server.port()}`);
  await page.getByText("The game has been updated").waitFor();
  await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name: "Reload" }).click()]);
});

browserTest(
  "with a list of hosts, one guest lasts through a new render, a drain and a shorter list",
  async (browser) => {
    const { open, errors } = await serveApp(browser);
    const persistence = memoryWorldPersistence();
    const [first, second] = await Promise.all(
      [1, 2].map(() => serveWorld("a secret of sixteen", 0, game, persistence)),
    );
    const page = await open(`?ws=ws://127.0.0.1:${first.port()}&ws=ws://127.0.0.1:${second.port()}`);
    await showsHero(page);
    const guest = await page.evaluate(() => {
      window.firstWorld = world;
      render();
      return world.userId;
    });
    await first.drain();
    await page.evaluate(() => world.run("tap"));
    expect(await page.evaluate(() => [world === firstWorld, world.status])).toEqual([true, "connected"]);
    expect([first, second].map(({ host }) => host.worlds().length)).toEqual([0, 1]);

    const later = await open(`?ws=ws://127.0.0.1:${second.port()}`);
    await showsHero(later);
    expect(await later.evaluate(() => world.ctx.game.players.ids())).toEqual([guest]);
    expect(errors).toEqual([]);
  },
);

browserTest("the body is drawn moving before the host has heard of the key, unless predict is off", async (browser) => {
  const { open, errors } = await serveApp(browser);
  const server = await serveWorld("a secret of sixteen");
  const page = await open(`?ws=ws://127.0.0.1:${server.port()}&rtt=150`);
  const guests = [];
  for (const predict of [undefined, false]) {
    await page.evaluate((predict) => render({ predict }), predict);
    await page.waitForFunction(
      (predicts) => window.world?.status === "connected" && world.stats.unconfirmedTicks > 0 === predicts,
      predict !== false,
    );
    await showsHero(page);
    // The host's frames still come, but it hears nothing.
    await page.evaluate(() => link.set({ stalled: "up" }));
    await page.keyboard.down("KeyW");
    const isDrawnAhead = () => three().scene.getObjectByName("hero").instanceMatrix.array[14] > 0.1;
    if (predict === false) {
      await waitFrames(page, 15);
      expect(await page.evaluate(isDrawnAhead)).toBe(false);
    } else await page.waitForFunction(isDrawnAhead);
    expect(await page.evaluate(() => world.ctx.scene.entity.get(world.userId).position[2])).toBe(0);
    await page.keyboard.up("KeyW");
    guests.push(await page.evaluate(() => world.userId));
    // A cut loses the key that was held back.
    await page.evaluate(() => {
      link.cut();
      link.heal();
      return world.close();
    });
  }
  expect(guests[1]).toBe(guests[0]);
  expect(errors).toEqual([]);
});

browserTest("a spectator's keys move the camera, and the host sends what is around it", async (browser) => {
  const { open, errors } = await serveApp(browser);
  const onInit = (ctx) => void ctx.scene.entity.spawn("hero", { id: "far", position: [0, 0, 100] });
  const server = await serveWorld("a secret of sixteen", 0, {
    ...game,
    replication: { aoiRadius: 16 },
    loop: { onInit },
  });
  const page = await open(`?ws=ws://127.0.0.1:${server.port()}&role=spectator`);
  await waitForPixels(page, ([r, g]) => g > r + 20, 0.2);
  expect(await page.evaluate(() => [world.ctx.game.players.count(), world.ctx.scene.entity.ids()])).toEqual([0, []]);
  await page.keyboard.down("KeyW");
  // Eight seconds at 12 m/s.
  await page.evaluate(() => Array.from({ length: 32 }, () => stepFrame(0.25)));
  await page.keyboard.up("KeyW");
  await page.evaluate(() => three().setFrameloop("always"));
  await page.waitForFunction(() => world.ctx.scene.entity.get("far"));
  expect(await page.evaluate(() => three().camera.position.z)).toBeGreaterThan(80);
  await page.evaluate(() => controls.roamTo([300, 0, 0]));
  await page.waitForFunction(() => three().camera.position.x === 300 && !world.ctx.scene.entity.get("far"));

  const solo = await open("?role=spectator");
  await solo.getByText("A solo game has nobody to watch").waitFor();
  expect(errors.filter((error) => !error.includes("nobody to watch"))).toEqual([]);
});

browserTest("the camera follows the possessed entity, which is drawn though it is hidden", async (browser) => {
  const { open, errors } = await serveApp(browser);
  const page = await open();
  await showsHero(page);
  await page.evaluate(() => {
    const { scene, player } = world.ctx;
    scene.entity.spawn("hero", { id: "ghost", position: [500, 0, 0], hidden: true });
    player.possession.own("player", "ghost");
    player.possession.possess("player", "ghost");
  });
  await page.waitForFunction(() => three().camera.position.x === 500);
  await showsHero(page);
  expect(errors).toEqual([]);
});
