import { defineGame } from "@jgengine/core";
import { createRapierBackend } from "@jgengine/rapier";
import { car, drivers, GRAVITY, marshals, reset } from "./cars.js";
import { race, world } from "./circuit.js";
import { arrive, depart, heats } from "./heats.js";
import { headway, rivals } from "./rivals.js";

/** The rules of Racer. The server, the page and the tests all run this one definition. */
export const game = defineGame({
  name: "racer",
  simulation: { hz: 30 },
  input: {
    moveForward: ["KeyW", "ArrowUp", "PadRightTrigger"],
    moveBack: ["KeyS", "ArrowDown", "PadLeftTrigger"],
    moveLeft: ["KeyA", "ArrowLeft"],
    moveRight: ["KeyD", "ArrowRight"],
    jump: ["Space"],
    reset: ["KeyR", "PadNorth"],
  },
  world,
  physics: { backend: await createRapierBackend(), gravity: GRAVITY, vehicles: { car } },
  stores: [drivers, headway],
  commands: { reset },
  systems: [heats, rivals, marshals, race.system],
  loop: { onNewPlayer: arrive, onPlayerLeave: depart },
});
