import { defineGame, GameHost } from "@jgengine/shell";
import { createRoot } from "react-dom/client";
import { game } from "../rules/game.js";
import { YARD_SIZE } from "../rules/yard.js";
import { Hud } from "./Hud.js";
import { entityModels, objectModels } from "./models.js";

const TILE = 6;

/** Paving in two tones shows speed, and grass lies beyond the wall. */
function groundColor(x: number, z: number): string {
  if (Math.max(Math.abs(x), Math.abs(z)) > YARD_SIZE / 2 - 2 * TILE) return "#84b868";
  return (Math.floor(x / TILE) + Math.floor(z / TILE)) % 2 ? "#dcd2bd" : "#e6ddca";
}

const playable = defineGame({
  ...game,
  camera: {
    rig: "orbit",
    distance: 11,
    tilt: 0.26,
    targetHeight: 1.8,
    fov: 55,
    rigByKind: { buggy: "chase", truck: "chase" },
    chase: { distance: 9, height: 4, lookHeight: 1.8 },
  },
  controls: { touch: { buttons: { jump: "Jump / brake", ride: "Get in / out", sprint: false } } },
  entityModels,
  objectModels,
  ground: { color: groundColor, cellSize: 1.5, margin: 60 },
  environment: {
    skyColor: "#5aa9f0",
    horizonColor: "#e6f2fa",
    fogNear: 50,
    fogFar: 160,
    sunDirection: [0.6, 0.8, -0.45],
  },
  GameUI: Hud,
});

// `?solo` plays without a server, and `?player=2` is another guest of the same browser.
const query = new URLSearchParams(location.search);
const wsUrl = query.has("solo") ? undefined : new URL("ws", location.href).href.replace(/^http/, "ws");

createRoot(document.getElementById("game") as HTMLElement).render(
  <GameHost playable={playable} wsUrl={wsUrl} userId={query.get("player") || undefined} />,
);
