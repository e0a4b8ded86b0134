import type { PlayableWorld } from "@jgengine/core";
import { Vector3 } from "three";
import type { PlayableGame } from "../defineGame.js";
import { FirstPersonRig } from "./firstPersonRig.js";
import { OrbitRig } from "./orbitRig.js";
import type { Rig } from "./rig.js";

/** Makes the rig that a game's `camera` names. */
export function createRig({ game, presentation }: PlayableGame, _world: PlayableWorld): Rig {
  const config = presentation.camera;
  const rig = config.rig === "orbit" ? new OrbitRig(config, game.world) : new FirstPersonRig(config);
  const origin = new Vector3();
  const direction = new Vector3(0, 0, 1);
  return {
    pointer: rig instanceof OrbitRig ? "drag" : "lock",
    origin,
    direction,
    get yaw() {
      return rig.yaw;
    },
    get pitch() {
      return rig.pitch;
    },
    turnTo: (yaw, pitch) => rig.turnTo(yaw, pitch),
    turn: (right, down) => rig.turnTo(rig.yaw - right, rig.pitch - down),
    drag: (right, down) => (rig instanceof OrbitRig ? rig.drag(right, down) : rig.look(right, down)),
    zoom: (out) => void (rig instanceof OrbitRig && rig.zoom(out)),
    place({ camera, focus, seconds }) {
      rig.place(camera, focus, seconds);
      origin.copy(camera.position);
      camera.getWorldDirection(direction);
    },
  };
}
