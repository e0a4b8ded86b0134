// The page of the browser tests. It leaves its world, its renderer, its React root and `render` on `window`.
import { useGame } from "@jgengine/react";
import { useThree } from "@react-three/fiber";
import { createElement, StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { defineGame, GameHost } from "../index.js";
import { game } from "./game.fixture.js";

const playable = defineGame({
  ...game,
  entityModels: { hero: { parts: [{ shape: "box", size: [2, 2, 2], color: "#f0f", glow: true }] } },
  GameUI: () => createElement("input"),
  WorldOverlay() {
    Object.assign(window, { world: useGame(), gl: useThree((state) => state.gl) });
    return null;
  },
});
const urls = new URLSearchParams(location.search).getAll("ws");
window.root = createRoot(document.getElementById("game"));
window.render = () => {
  const wsUrl = urls.length > 1 ? [...urls] : urls[0];
  window.root.render(createElement(StrictMode, null, createElement(GameHost, { playable, wsUrl })));
};
window.render();
