// The page of the tests of input. Its frames are stepped by hand, and `window.pads` stands in for the gamepads.
import { HudCanvas, HudPanel, useGame, useSettingsStore } from "@jgengine/react";
import { useThree } from "@react-three/fiber";
import { createElement, StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";
import { Vector3 } from "three";
import * as shell from "../index.js";
import { game } from "./inputGame.fixture.js";

const query = new URLSearchParams(location.search);
window.pads = [null];
window.clicks = [];
navigator.getGamepads = () => window.pads;

function GameUI() {
  const [isOpen, setOpen] = useState(false);
  shell.useAction("bag", () => setOpen(true));
  shell.useMenuContext(isOpen, () => setOpen(false));
  shell.useKeyPress({ KeyG: () => window.keysHeard?.push("plain") });
  shell.useKeyPress({ KeyG: () => window.keysHeard?.push("over") }, { overContexts: true });
  const [isAloft, setAloft] = useState(false);
  const glider = { id: "glider", codes: { land: ["KeyL"] } };
  shell.useActionContext(isAloft ? glider : null, { land: () => setAloft(false) });
  shell.usePointerClick(({ object }, button) => window.clicks.push([object, button]));
  window.takeOff = () => setAloft(true);
  const { device } = shell.useInputDevice();
  const glyph = shell.useActionPrompt("fire")?.glyph;
  window.ui = { isOpen, device, glyph, target: shell.usePointerTarget(), mouse: shell.useMouseMode() };
  window.settings = useSettingsStore();
  if (query.has("box")) return [createElement("dialog", { key: 1 }, "Paused"), createElement("input", { key: 2 })];
  const panel = createElement(HudPanel, { id: "gold", anchor: "bottom-right" }, "12 gold");
  return createElement(HudCanvas, { theme: { "--jg-accent": "#4dd2ff" } }, panel);
}

const playable = shell.defineGame({
  ...game,
  camera: query.has("first-person") ? { rig: "first", sensitivity: 0.01 } : JSON.parse(query.get("camera") ?? "{}"),
  controls: { axes: { throttle: { positive: "gas" } }, pointer: { send: "hit", click: "order" } },
  GameUI,
  WorldOverlay() {
    Object.assign(window, { world: useGame(), controls: shell.useControls(), three: useThree((state) => state.get) });
    return null;
  },
});

/** Draws frames of a twentieth of a second, and lets React catch up. Gives the player's input as the rules have it. */
window.step = async (frames = 2) => {
  const { setFrameloop, advance } = window.three();
  for (let i = 0; i < frames; i++) {
    setFrameloop("never");
    window.isInFrame = true;
    advance(0.05);
    window.isInFrame = false;
    await new Promise((resolve) => setTimeout(resolve));
  }
  return window.world.ctx.game.players.input(window.world.userId);
};
window.screenPlaceOf = (point) => {
  const { x, y } = new Vector3(...point).project(window.three().camera);
  return [((1 + x) * innerWidth) / 2, ((1 - y) * innerHeight) / 2];
};

const host = createElement(shell.GameHost, { playable, wsUrl: query.get("ws") ?? undefined });
createRoot(document.getElementById("game")).render(createElement(StrictMode, null, host));
