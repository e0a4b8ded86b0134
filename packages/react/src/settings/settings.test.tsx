import { expect, test } from "bun:test";
import { createSettingsStore } from "@jgengine/core/settings";
import { act } from "react";
import { mountPage } from "../hud/page.fixture.js";
import { SettingsButton, SettingsProvider, useSettings, useSettingsStore } from "../index.js";

const input = { jump: ["Space"], openBag: ["KeyB", "KeyI"] };

async function openMenu(offer = { input, buses: ["music"], hasScene: true }) {
  const page = mountPage();
  const store = createSettingsStore();
  await page.render(
    <SettingsProvider store={store} offer={offer}>
      <SettingsButton />
    </SettingsProvider>,
  );
  await page.press("Settings");
  return { ...page, store };
}

test("useSettings renders only for its selection, from settings that the page has kept", async () => {
  const { render, window } = mountPage();
  window.localStorage.setItem("jgengine:settings:a", '{"volumes":{"master":0.5}}');
  const renders = [];
  let store = null;
  function Probe() {
    store = useSettingsStore();
    renders.push(useSettings(({ volumes }) => [volumes.master]));
  }
  await render(
    <SettingsProvider game="a">
      <SettingsProvider game="b">
        <Probe />
      </SettingsProvider>
    </SettingsProvider>,
  );
  for (const patch of [{ muted: true }, { volumes: { music: 0 } }, { volumes: { master: 1 } }])
    act(() => store.set(patch));
  expect(renders).toEqual([[0.5], [1]]);
});

test("each field sets its setting, and a reset takes only its page", async () => {
  const { press, type, store } = await openMenu();
  for (const name of ["Low", "Reduce motion", "Controls", "Invert up and down"]) await press(name);
  type("[type=range]", "2");
  for (const name of ["Audio", "Mute"]) await press(name);
  type("label:nth-child(2) [type=range]", "0.25");
  const chosen = { graphics: "low", reducedMotion: true, invertY: true, lookSensitivity: 2, bindings: {} };
  expect(store.get()).toEqual({ ...chosen, muted: true, volumes: { master: 1, music: 0.25 } });
  await press("Restore defaults");
  expect(store.get()).toEqual({ ...chosen, muted: false, volumes: { master: 1 } });
});

test("it shows only what the game has", async () => {
  const { texts, press } = await openMenu({ input: { buy: ["KeyB"] } });
  expect(texts("label")).toEqual(["Graphics", "Controls", "Reduce motion"]);
  await press("Controls");
  expect(texts(".jg-field > span")).toEqual(["Buy"]);
});

test("a key is captured by its code, a conflict is shown on both rows, and Escape cancels only the capture", async () => {
  const { press, key, store, texts, focused, leaked, find } = await openMenu();
  for (const name of ["Controls", "Jump: Space"]) await press(name);
  await key("Enter", { repeat: true });
  await key("KeyB", { key: "x" });
  expect(store.get().bindings).toEqual({ jump: ["KeyB", "PadSouth"] });
  expect(texts(".jg-binding-note")).toEqual(["B is also for: Open bag", "B is also for: Jump"]);
  await press("Open bag: B");
  await key("Escape");
  expect([find("[data-capturing]"), focused().textContent]).toEqual([null, "B"]);
  await key("Delete");
  expect([store.get().bindings.openBag, texts(".jg-binding-note"), leaked]).toEqual([["KeyI"], ["", ""], []]);
  for (const name of ["Open bag: I", "Remove"]) await press(name);
  expect(store.get().bindings.openBag).toEqual([]);
  await press("Restore defaults");
  expect(texts(".jg-code")).toEqual(["Space", "✕", "+", "B", "I", "+"]);
});

test("a mouse button, a gamepad's button and a stick are captured, and do nothing else", async () => {
  const { press, fire, window, named, store, padPress, pad, frame } = await openMenu();
  for (const name of ["Controls", "Open bag: add"]) await press(name);
  const mouse = { bubbles: true, cancelable: true, pointerType: "mouse", button: 0, detail: 1 };
  for (const name of ["pointerdown", "click"]) await fire(named("Close"), new window.PointerEvent(name, mouse));
  await press("Open bag: add");
  await padPress(1);
  await press("Open bag: add");
  pad.axes[3] = -1;
  await frame();
  expect(store.get().bindings.openBag).toEqual(["KeyB", "KeyI", "Mouse0", "PadEast", "PadRightStickUp"]);
});

test("a gamepad opens, works and closes the menu, unless an action has its Start", async () => {
  const { padPress, find, store, focused } = await openMenu();
  const [EAST, START, DOWN, RIGHT] = [1, 9, 13, 15];
  for (const button of [EAST, START, DOWN, DOWN, DOWN, RIGHT, RIGHT, EAST]) await padPress(button);
  expect([store.get().graphics, focused().getAttribute("aria-label")]).toEqual(["medium", "Settings"]);
  store.set({ bindings: { openBag: ["PadStart"] } });
  await padPress(START);
  expect(find("[role=dialog]")).toBeNull();
});
