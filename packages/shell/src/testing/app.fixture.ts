// The page of the browser tests. It leaves its world, renderer, controls, link, React root and `render` on `window`.
import { createSimulatedLink } from "@jgengine/core/testing";
import { useGame } from "@jgengine/react";
import { webSocketPipe } from "@jgengine/ws";
import { useThree } from "@react-three/fiber";
import { createElement, StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { defineGame, GameHost, useControls, useMouseMode } from "../index.js";
import { game } from "./game.fixture.js";

const query = new URLSearchParams(location.search);
const playable = defineGame({
  ...game,
  multiplayer: JSON.parse(query.get("multiplayer")) ?? undefined,
  camera: query.has("first-person") ? { rig: "first", eyeHeight: 1.5, sensitivity: 0.01, fov: 80 } : undefined,
  entityModels: { hero: { parts: [{ shape: "box", size: [2, 2, 2], color: "#f0f", glow: true }] } },
  nameTags: { entity: (_, { meta }) => meta?.name ?? null },
  GameUI: () => createElement("input", { "data-mouse": useMouseMode() }),
  WorldOverlay() {
    const three = useThree((state) => state.get);
    Object.assign(window, { world: useGame(), controls: useControls(), three, gl: three().gl });
    return null;
  },
});
const urls = query.getAll("ws");
const role = query.get("role") ?? undefined;
window.link = createSimulatedLink({ rttMs: Number(query.get("rtt")) });
const pipe = query.has("rtt") ? window.link.wrap(webSocketPipe(urls[0])) : undefined;
window.root = createRoot(document.getElementById("game"));
window.render = (props) => {
  const wsUrl = urls.length > 1 ? [...urls] : urls[0];
  window.root.render(
    createElement(
      StrictMode,
      null,
      createElement(GameHost, { playable, wsUrl, pipe, role, ...JSON.parse(query.get("props")), ...props }),
    ),
  );
};
/** Draws one frame by hand. From then on, none is drawn by itself. */
window.stepFrame = (seconds) => {
  window.three().setFrameloop("never");
  window.three().advance(seconds);
};
window.render();
