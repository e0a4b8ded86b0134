// The page of the browser tests. It leaves its world, its renderer and its React root on `window`.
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
const wsUrl = new URLSearchParams(location.search).get("ws") ?? undefined;
window.root = createRoot(document.getElementById("game"));
window.root.render(createElement(StrictMode, null, createElement(GameHost, { playable, wsUrl })));
