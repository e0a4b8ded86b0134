// The page of the camera and effects tests. `play` mounts a game, whose frames are then drawn only by `step`.
import { DEFAULT_WALK_CODES } from "@jgengine/core";
import { useGame, useSettingsStore } from "@jgengine/react";
import { useThree } from "@react-three/fiber";
import { createElement } from "react";
import { createRoot } from "react-dom/client";
import { defineGame, GameHost, useControls } from "../index.js";

const root = createRoot(document.getElementById("game"));
const block = (color, size) => ({ parts: [{ shape: "box", size, color, glow: true }] });
const rules = {
  name: "stage",
  input: DEFAULT_WALK_CODES,
  content: {
    entityById: () => ({ stats: { health: { max: 100 }, mana: { max: 10, current: 1 } } }),
    objectById: (id) => (id === "wall" ? { size: [20, 20, 1] } : undefined),
  },
  loop: { onNewPlayer: (ctx, { userId }) => void ctx.scene.entity.spawn("hero", { id: userId, role: "player" }) },
};
let time = 0;
let games = 0;

window.play = async (presentation) => {
  window.three = undefined;
  const playable = defineGame({
    ...rules,
    entityModels: { hero: block("#f0f", [1, 1, 1]), foe: block("#0ff", [1, 2, 1]) },
    ...presentation,
    WorldOverlay() {
      const three = useThree((state) => state.get);
      Object.assign(window, { ctx: useGame().ctx, controls: useControls(), settings: useSettingsStore(), three });
      return null;
    },
  });
  root.render(createElement(GameHost, { playable, key: games++ }));
  while (!window.three?.().gl.domElement.hasAttribute("data-ready")) await new Promise((wake) => setTimeout(wake, 5));
  window.three().setFrameloop("never");
  time = 0;
  window.step(0.05);
};

/** Moves on by some seconds, and gives the last frame's pixels as `[r, g, b, x, y]`. The others fill none. */
window.step = (seconds, each = () => {}) => {
  const { gl, advance, setFrameloop, frameloop } = window.three();
  if (frameloop !== "never") {
    setFrameloop("never");
    time = 0;
  }
  for (let left = Math.round(seconds * 20); left > 0; left--) {
    window.isInFrame = left > 1;
    each();
    time += 0.05;
    advance(time);
  }
  const { width, height } = gl.domElement;
  const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  copy.drawImage(gl.domElement, 0, 0);
  const { data } = copy.getImageData(0, 0, width, height);
  return Array.from({ length: width * height }, (_, i) => [
    ...data.subarray(4 * i, 4 * i + 3),
    i % width,
    Math.floor(i / width),
  ]);
};

/** The count and the box of the pixels that pass a test. */
window.blob = (pixels, matches) => {
  const found = pixels.filter(matches);
  const [xs, ys] = [3, 4].map((axis) => found.map((pixel) => pixel[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { count: found.length, left, top, width: Math.max(...xs) - left + 1, height: Math.max(...ys) - top + 1 };
};
window.isHero = ([r, g, b]) => r > 200 && g < 90 && b > 200;
window.isFoe = ([r, g, b]) => r < 90 && g > 200 && b > 200;
window.isRed = ([r, g, b]) => r > g + 25 && r > b + 25;
