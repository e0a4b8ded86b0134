import { defineGame, useControls } from "@jgengine/shell";
import { type ReactNode, useEffect } from "react";
import { EYE_HEIGHT } from "../rules/fighters.js";
import { game } from "../rules/game.js";
import { LOOKOUT } from "../rules/level.js";
import { isSpectator } from "./connection.js";
import { Hud } from "./hud/Hud.js";
import { blockModels } from "./look/blockModels.js";
import { Effects } from "./look/Effects.js";
import { fighterModels } from "./look/fighterModels.js";
import { Scenery } from "./look/Scenery.js";
import { Player } from "./Player.js";
import { audio } from "./sounds.js";

function Spectator(): null {
  const controls = useControls();
  useEffect(() => controls.roamTo(LOOKOUT), [controls]);
  return null;
}

function WorldOverlay(): ReactNode {
  return (
    <>
      <Scenery />
      {isSpectator ? <Spectator /> : <Player />}
      <Effects />
    </>
  );
}

export const playable = defineGame({
  ...game,
  camera: { rig: "first", eyeHeight: EYE_HEIGHT, yaw: 0.45, fov: 72 },
  entityModels: fighterModels,
  objectModels: blockModels,
  ground: { color: "#2b2c4a", cellSize: 8, margin: 160 },
  environment: {
    skyColor: "#2f3585",
    horizonColor: "#ffab84",
    fogNear: 35,
    fogFar: 260,
    sunDirection: [-0.7, 0.55, 0.35],
    sunColor: "#ffcf9e",
    sunIntensity: 2.5,
    ambientColor: "#b4b8ff",
    ambientIntensity: 2,
  },
  audio,
  GameUI: Hud,
  WorldOverlay,
});
