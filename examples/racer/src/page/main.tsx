import { defineGame, GameHost } from "@jgengine/shell";
import { createRoot } from "react-dom/client";
import { drivers } from "../rules/cars.js";
import { game } from "../rules/game.js";
import { carModel } from "./carModel.js";
import { Hud } from "./Hud.js";

const playable = defineGame({
  ...game,
  camera: { rig: "chase", distance: 7, height: 3.1, springDamping: 22, fov: { base: 58, max: 72, speedForMax: 40 } },
  controls: {
    touch: {
      stick: { left: "moveLeft", right: "moveRight" },
      buttons: { moveForward: "Go", moveBack: "Brake", jump: false, reset: "Reset" },
    },
  },
  entityModels: { car: carModel },
  nameTags: {
    entity: (ctx, { id, role }) => (role === "player" && id !== ctx.player.userId ? drivers.read(ctx, id).name : null),
  },
  environment: {
    horizonColor: "#f3e6d6",
    fogNear: 90,
    fogFar: 380,
    sunDirection: [0.45, 0.85, -0.35],
    ambientIntensity: 1.9,
  },
  GameUI: Hud,
});

// `?solo` plays without a server, and `?player=2` is another guest of the same browser.
const query = new URLSearchParams(location.search);
const wsUrl = query.has("solo") ? undefined : new URL("ws", location.href).href.replace(/^http/, "ws");

createRoot(document.getElementById("game") as HTMLElement).render(
  <GameHost playable={playable} wsUrl={wsUrl} userId={query.get("player") || undefined} />,
);
