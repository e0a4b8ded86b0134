// The page of the browser tests: a game on the project's scene, in its editor. `world` is that of the game last shown.
import { loadEditorManifest } from "@jgengine/core/devtools/saveEndpoint";
import { useGame } from "@jgengine/react";
import { defineGame } from "@jgengine/shell";
import { _roots } from "@react-three/fiber";
import { createElement, StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Vector3 } from "three";
import { GameEditor } from "../index.js";
import { gameOver } from "./game.fixture.js";

const { json } = await loadEditorManifest();
const playable = defineGame({
  ...gameOver(json),
  objectModels: { post: { parts: [{ shape: "cylinder", size: [0.5, 1.4, 0.5], color: "#863" }] } },
  GameUI: () => createElement("div", { "data-panel": "score" }),
  WorldOverlay() {
    window.world = useGame();
    return null;
  },
});
const wsUrl = new URLSearchParams(location.search).get("ws") ?? undefined;
const editor = createElement(GameEditor, { playable, wsUrl, userId: "ann" });
createRoot(document.getElementById("game")).render(createElement(StrictMode, null, editor));

const canvas = () => document.querySelector(".jge-canvas canvas");
window.three = () => _roots.get(canvas()).store.getState();

/** The store of the editor that is open, from the props that React keeps. */
window.editor = () => {
  const element = document.querySelector(".jge");
  let fiber = element[Object.keys(element).find((key) => key.startsWith("__reactFiber"))];
  while (!fiber.memoizedProps?.store) fiber = fiber.return;
  return fiber.memoizedProps.store;
};

/** Where the editor shows a point of the world on the page. */
window.onScreen = (point) => {
  const { x, y } = new Vector3(...point).project(window.three().camera);
  const { left, top, width, height } = canvas().getBoundingClientRect();
  return [left + ((1 + x) * width) / 2, top + ((1 - y) * height) / 2];
};
