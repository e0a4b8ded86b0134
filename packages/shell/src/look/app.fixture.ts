// The page of the look tests. `show(presentation, tier)` plays a game with it, and `draw()` steps and reads one frame.
import { textureErrorsSnapshot } from "@jgengine/core/devtools/textureErrors";
import { useGame, useSettingsStore } from "@jgengine/react";
import { useThree } from "@react-three/fiber";
import { createElement, StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { defineGame, GameHost } from "../index.js";
import { game } from "../testing/game.fixture.js";

const root = createRoot(document.getElementById("game"));
function WorldOverlay() {
  Object.assign(window, { three: useThree((state) => state.get), world: useGame(), settings: useSettingsStore() });
  return null;
}
// Filtering a sky takes seconds in software. Until `filtersSkies` is set, it counts as part of a frame that nobody reads.
let isInFrame = false;
Object.defineProperty(window, "isInFrame", {
  get: () => isInFrame || !window.filtersSkies,
  set(value) {
    isInFrame = value;
  },
});
window.textureErrors = textureErrorsSnapshot;
window.show = async (presentation, graphics) => {
  window.three = undefined;
  const playable = defineGame({ ...game, persist: undefined, WorldOverlay, ...presentation });
  root.render(createElement(StrictMode, { key: Math.random() }, createElement(GameHost, { playable })));
  while (!window.three?.().gl.domElement.hasAttribute("data-ready")) await new Promise(requestAnimationFrame);
  window.settings.set({ graphics });
  for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
};
/** Draws one frame, and gives a copy of it at some size. */
function copyFrame(width, height) {
  const { gl, advance, clock } = window.three();
  window.watchers++;
  advance(clock.elapsedTime);
  window.watchers--;
  const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  copy.drawImage(gl.domElement, 0, 0, width, height);
  return copy;
}
/** Gives the mean `[r, g, b]` of the top rows, which are sky, of the lower half, which is ground, and of its last rows. */
window.draw = () => {
  const copy = copyFrame(32, 24);
  const mean = (top, rows) => {
    const { data } = copy.getImageData(0, top, 32, rows);
    return [0, 1, 2].map((c) => data.reduce((sum, value, i) => sum + (i % 4 === c ? value : 0), 0) / (32 * rows));
  };
  return { sky: mean(0, 2), ground: mean(12, 12), near: mean(22, 2) };
};
/** Gives the `[r, g, b]` of each pixel in each rectangle, `[left, top, width, height]`. */
window.drawAreas = (areas) => {
  const copy = copyFrame(innerWidth, innerHeight);
  return areas.map((area) => {
    const { data } = copy.getImageData(...area);
    return Array.from({ length: data.length / 4 }, (_, i) => [...data.subarray(4 * i, 4 * i + 3)]);
  });
};
