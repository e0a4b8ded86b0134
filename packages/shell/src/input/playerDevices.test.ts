import { expect } from "bun:test";
import { browserTest } from "../../../../scripts/testing/chromium.fixture.js";
import { game } from "../testing/inputGame.fixture.js";
import { openPage, waitForStatus } from "../testing/pages.fixture.js";
import { serveApp, serveWorld } from "../testing/serve.fixture.js";

const near = (numbers) => numbers.map((number) => expect.closeTo(number, 2));

async function drive(page) {
  await waitForStatus(page, "connected");
  const step = (frames) => page.evaluate((frames) => step(frames), frames);
  await step();
  return {
    page,
    step,
    held: async () => (await step()).held,
    ui: () => page.evaluate(() => ui),
    shots: () => page.evaluate(() => world.ctx.game.economy.balance(world.userId, "shots")),
    orders: () => page.evaluate(() => world.ctx.game.store.get("orders") ?? []),
    placeOf: (point) => page.evaluate((point) => screenPlaceOf(point), point),
    /** Plugs in a PlayStation pad with these parts moved. */
    async pad(axes = [0, 0, 0, 0], down = {}) {
      await page.evaluate(
        ([axes, down]) => {
          const buttons = Array.from({ length: 17 }, (_, i) => ({ value: down[i] ?? 0, pressed: down[i] > 0.1 }));
          const vibrationActuator = { playEffect: async (...effect) => Object.assign(window, { effect }) };
          const id = "DualSense (Vendor: 054c)";
          pads[0] = { id, index: 0, connected: true, mapping: "standard", axes, buttons, vibrationActuator };
        },
        [axes, down],
      );
      return step();
    },
  };
}

async function checkKeys({ page, step, held, ui, shots }) {
  const { keyboard } = page;
  const before = await shots();
  await keyboard.down("KeyF");
  await step(10);
  await keyboard.up("KeyF");
  await keyboard.press("KeyC");
  expect([await held(), await shots()]).toEqual([["crouch"], before + 3]);

  await keyboard.down("KeyW");
  await page.evaluate(() => settings.set({ bindings: { moveForward: ["KeyI"], fire: ["KeyX"] } }));
  expect([await held(), (await ui()).glyph]).toEqual([[], "X"]);
  await keyboard.up("KeyW");
  await keyboard.down("KeyW");
  await keyboard.down("KeyI");
  await keyboard.up("KeyW");
  expect(await held()).toEqual(["moveForward"]);
  await keyboard.up("KeyI");
  await page.evaluate(() => settings.reset());

  // On an AZERTY keyboard the key in W's place types a Z.
  const cdp = await page.context().newCDPSession(page);
  await cdp.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyW", key: "z", text: "z" });
  expect(await held()).toEqual(["moveForward"]);
  await page.focus("input");
  expect(await held()).toEqual([]);
  await page.evaluate(() => document.querySelector("input").remove());
  await keyboard.down("KeyW");
  expect(await held()).toEqual(["moveForward"]);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  expect(await held()).toEqual([]);
  await keyboard.up("KeyW");
}

async function checkContexts({ page, held, ui }) {
  const { keyboard } = page;
  async function hooksHearing(key) {
    await page.evaluate(() => (window.keysHeard = []));
    await keyboard.press(key);
    return page.evaluate(() => keysHeard.sort());
  }
  expect(await hooksHearing("KeyG")).toEqual(["over", "plain"]);
  const menu = [() => keyboard.press("KeyB"), () => keyboard.press("Escape")];
  const dialog = [() => page.evaluate(() => document.querySelector("dialog").showModal()), menu[1]];
  for (const [open, close] of [menu, dialog]) {
    await keyboard.down("KeyW");
    await open();
    await keyboard.down("KeyA");
    expect([await held(), (await ui()).isOpen]).toEqual([[], open === menu[0]]);
    expect(await hooksHearing("KeyG")).toEqual(["over"]);
    await close();
    expect([await held(), (await ui()).isOpen]).toEqual([[], false]);
    await keyboard.down("KeyD");
    expect(await held()).toEqual(["moveRight"]);
    for (const key of ["KeyW", "KeyA", "KeyD"]) await keyboard.up(key);
  }

  await page.evaluate(() => controls.contexts.push({ id: "build", codes: { turn: ["KeyG"] }, passthrough: true }));
  expect(await hooksHearing("KeyG")).toEqual(["over"]);
  for (const key of ["KeyG", "KeyS"]) await keyboard.down(key);
  expect(await held()).toEqual(["moveBack"]);
  await page.evaluate(() => controls.contexts.pop());
  for (const key of ["KeyG", "KeyS"]) await keyboard.up(key);

  const stack = () => held().then(() => page.evaluate(() => controls.contexts.snapshot().contexts.map(({ id }) => id)));
  await page.evaluate(() => takeOff());
  expect(await stack()).toEqual(["glider"]);
  await keyboard.press("KeyL");
  expect(await stack()).toEqual([]);
}

async function checkPointer({ page, step, ui, orders, placeOf }) {
  expect((await step()).pointer).toBeNull();
  for (const [point, target] of [
    [[3, 0.5, 0], { object: "crate3" }],
    [[-3, 0.5, 0], { object: "crate-3" }],
    [[0, 1.5, 4], { entity: "wolf" }],
    [[2, 0, -2], null],
  ]) {
    await page.mouse.move(...(await placeOf(point)));
    const { x, y, point: _, ...ids } = (await step()).pointer;
    expect([ids, (await ui()).target]).toEqual([target ?? {}, target]);
  }
  expect((await step()).pointer.point).toEqual(near([2, 0, -2]));
  await page.mouse.click(...(await placeOf([3, 0.5, 0])));

  const { look } = await step();
  async function drag() {
    await page.evaluate(({ yaw, pitch }) => controls.turnTo(yaw, pitch), look);
    await page.mouse.move(100, 100);
    await page.mouse.down();
    await page.mouse.move(120, 104);
    await page.mouse.up();
    const after = (await step()).look;
    return [after.yaw - look.yaw, after.pitch - look.pitch];
  }
  const [yaw, pitch] = await drag();
  expect([yaw < 0, pitch < 0]).toEqual([true, true]);
  expect(await page.evaluate(() => clicks)).toEqual([["crate3", 0]]);
  await page.evaluate(() => settings.set({ lookSensitivity: 2, invertY: true }));
  expect(await drag()).toEqual([expect.closeTo(2 * yaw, 6), expect.closeTo(-2 * pitch, 6)]);
  expect((await orders()).map(({ object }) => object)).toEqual(["crate3"]);
  await page.evaluate(() => settings.reset());
}

async function checkGamepad({ page, step, held, ui, pad }) {
  const { look } = await pad([0.1, 0, 0, 0.1]);
  expect([(await step()).axes, (await ui()).device]).toEqual([undefined, "keyboard"]);
  const frame = await pad([0, -0.75, 1, 0], { 7: 0.5 });
  expect(frame.axes).toEqual({ moveForward: 0.75, moveZ: 0.75, gas: 0.5, throttle: 0.5 });
  expect(frame.look.yaw).toBeCloseTo(look.yaw - 0.3, 6);
  expect(await ui()).toMatchObject({ device: "gamepad", glyph: "□" });
  await page.evaluate(() => world.run("shake", {}));
  const effect = { strongMagnitude: 0.5, weakMagnitude: 0.5, duration: 80 };
  expect(await page.evaluate(() => effect)).toEqual(["dual-rumble", effect]);

  // The button that closes the menu is also the game's crouch.
  await pad(undefined, { 9: 1 });
  expect((await ui()).isOpen).toBe(true);
  expect((await pad([0, 0, 1, 0])).look).toEqual(frame.look);
  await pad(undefined, { 1: 1 });
  expect([await held(), (await ui()).isOpen]).toEqual([[], false]);

  // A dialog that reads the pad by itself may close before the game's next frame.
  await page.evaluate(() => document.querySelector("dialog").showModal());
  await pad();
  await page.evaluate(() => document.querySelector("dialog").close());
  expect((await pad(undefined, { 1: 1 })).held).toEqual([]);

  expect((await pad([1, 0, 0, 0], { 0: 1 })).held).toEqual(["moveRight", "jump"]);
  await page.evaluate(() => pads.fill(null));
  expect(await held()).toEqual([]);
}

async function checkTouch({ page, step, ui, shots, orders, placeOf }) {
  const cdp = await page.context().newCDPSession(page);
  async function touch(type, fingers = {}) {
    const touchPoints = Object.entries(fingers).map(([id, [x, y]]) => ({ id: Number(id), x, y }));
    await cdp.send("Input.dispatchTouchEvent", { type, touchPoints });
    // Moves are handed over with the browser's own next frame.
    await page.evaluate(() => new Promise(requestAnimationFrame));
    return step();
  }
  const boxOf = (selector) => page.locator(selector).boundingBox();
  const labels = () => page.locator(".jg-touch button").allTextContents();
  expect(await labels()).toEqual(["Jump", "Sprint", "Fire", "Crouch", "Gas", "Bag"]);
  await cdp.send("Emulation.setSafeAreaInsetsOverride", { insets: { bottom: 34, right: 10 } });
  const jump = await boxOf("[data-action=jump]");
  expect([jump.x + jump.width, jump.y + jump.height]).toEqual([390 - 10 - 20, 700 - 34 - 20]);

  const panel = await boxOf(".jg-panel");
  expect(panel.y + panel.height).toBeLessThan((await boxOf(".jg-touch-buttons")).y);

  await page.touchscreen.tap(...(await placeOf([0, 1.5, 4])));
  const { look } = await step();
  expect([(await orders())[0].entity, await shots()]).toEqual(["wolf", 0]);

  const distance = () => page.evaluate(() => Math.hypot(...controls.aim().origin));
  const before = await distance();
  await touch("touchStart", { 1: [150, 100], 2: [200, 100] });
  await touch("touchMove", { 1: [125, 100], 2: [225, 100] });
  expect((await touch("touchEnd")).look).toEqual(look);
  await step(10);
  expect(await distance()).toBeLessThan(0.7 * before);

  const gas = await boxOf("[data-action=gas]");
  const button = [gas.x + 30, gas.y + 30];
  await touch("touchStart", { 1: [100, 500], 2: [250, 200], 3: button });
  const frame = await touch("touchMove", { 1: [100, 440], 2: [270, 200], 3: button });
  expect([frame.held, frame.look.yaw < look.yaw]).toEqual([["moveForward", "gas"], true]);
  expect(await boxOf(".jg-touch-stick")).toEqual({ x: 40, y: 440, width: 120, height: 120 });
  const color = await page.$eval("[data-action=gas]", (button) => getComputedStyle(button).backgroundColor);
  expect(color).toBe("rgb(77, 210, 255)");
  expect((await touch("touchCancel")).held).toEqual([]);

  await page.tap("[data-action=bag]");
  await step();
  expect([(await ui()).isOpen, await labels(), await orders()]).toEqual([true, [], [expect.anything()]]);
  await page.keyboard.press("Escape");
  await step();
  expect([(await ui()).device, await labels()]).toEqual(["keyboard", []]);
}

async function checkFirstPerson({ page, step, ui }, inputs) {
  // No click is needed to play with a gamepad.
  expect(await ui()).toMatchObject({ device: "gamepad", mouse: "drag" });
  await page.evaluate(() => jgGamepad.buttons.splice(7, 1, 0.5));
  async function stepUntil(isDone) {
    const deadline = Date.now() + 20_000;
    while (!(await isDone())) {
      if (Date.now() > deadline) throw new Error(`It never came true that ${isDone}`);
      await step();
    }
  }
  await stepUntil(() => inputs.at(-1)?.axes?.throttle === 0.5);
  await page.evaluate(() => controls.turnTo(0, -0.1));
  await stepUntil(() => inputs.at(-1).pointer?.entity === "wolf");
  await page.evaluate(() => void world.run("shake", {}));
  await stepUntil(() => page.evaluate(() => jgGamepad.lastRumble?.duration === 80));

  await page.mouse.click(20, 20);
  await page.waitForFunction(() => ui.mouse === "locked");
  await page.keyboard.press("KeyB");
  await page.waitForFunction(() => ui.mouse === "free" && !document.pointerLockElement);
}

browserTest(
  "keys, contexts, the pointer, gamepads and fingers reach the rules, solo and on a host",
  async (browser) => {
    const { open, errors, url } = await serveApp(browser, "inputApp");
    const desktop = await drive(await open("?box"));
    expect(await desktop.page.locator(".jg-touch").count()).toBe(0);
    for (const check of [checkPointer, checkKeys, checkContexts, checkGamepad]) await check(desktop);
    await desktop.page.close();

    const side = await drive(await open('?box&camera={"rig":"side","projection":"orthographic"}'));
    await side.page.mouse.click(...(await side.placeOf([1.5, 3, 0])));
    await side.page.mouse.click(...(await side.placeOf([3, 0.5, 0])));
    const [sky, crate] = await side.orders();
    // A click is at a whole pixel, which here is 6 cm.
    expect(Math.hypot(sky.point[0] - 1.5, sky.point[1] - 3, sky.point[2])).toBeLessThan(0.1);
    expect(crate.object).toBe("crate3");
    await side.page.close();

    const phone = await browser.newContext({ viewport: { width: 390, height: 700 }, hasTouch: true });
    await checkTouch(await drive(await openPage(phone, url, errors)));
    await phone.close();

    const inputs = [];
    const onTick = (ctx) => void inputs.push(...ctx.game.players.ids().map((id) => ctx.game.players.input(id)));
    const server = await serveWorld("a secret that is long enough for guests", 0, {
      ...game,
      loop: { ...game.loop, onTick },
    });
    const hosted = await open(`?first-person&gamepad=1&ws=ws://127.0.0.1:${server.port()}/ws`);
    await checkFirstPerson(await drive(hosted), inputs);
    expect(errors).toEqual([]);
  },
);
