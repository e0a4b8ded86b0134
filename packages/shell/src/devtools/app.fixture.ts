// The page of the overlay's test. It leaves its world, renderer and tuning on `window`.
import { snapshotDevtools } from "@jgengine/core/devtools/devtools";
import { createSimulatedLink } from "@jgengine/core/testing";
import { useGame } from "@jgengine/react";
import { webSocketPipe } from "@jgengine/ws";
import { useThree } from "@react-three/fiber";
import { createElement, StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { defineGame, GameHost } from "../index.js";
import { game, mood, sight, WOLF } from "./game.fixture.js";
import { withDevtools } from "./withDevtools.js";

const box = (size, color) => ({ parts: [{ shape: "box", size, color, position: [0, size[1] / 2, 0] }] });
const playable = defineGame({
  ...game,
  entityModels: { hero: box([0.5, 1.7, 0.4], "#3b6fd4") },
  objectModels: { crate: box([1.8, 1.4, 1.8], "#b08850") },
  WorldOverlay() {
    const three = useThree((state) => state.get);
    Object.assign(window, { world: useGame(), three, WOLF, mood, sight, snapshotDevtools });
    return null;
  },
});
const shown = withDevtools(playable, { tuning: { WOLF } });
const root = createRoot(document.getElementById("game"));
window.play = (wsUrl) => {
  const pipe = wsUrl && createSimulatedLink({ rttMs: 120 }).wrap(webSocketPipe(wsUrl));
  root.render(createElement(StrictMode, null, createElement(GameHost, { playable: shown, wsUrl, pipe })));
};
window.play();
