import { DEFAULT_WALK_CODES, defineGame } from "@jgengine/core";
import { gathering, growCrystal } from "./crystals.js";
import { content, growGlade } from "./glade.js";
import { ground } from "./ground.js";
import { lightLantern } from "./lanterns.js";
import { arrive, depart } from "./players.js";
import { scene } from "./scene.js";

/** The rules, which run alike in the page, in a test and on a server. So they import neither React nor three. */
export const game = defineGame({
  name: "%SLUG%",
  simulation: { hz: 60 },
  input: { ...DEFAULT_WALK_CODES, use: ["KeyE", "PadWest"] },
  persist: true,
  world: ground,
  scene,
  content,
  commands: { growCrystal, lightLantern },
  systems: [gathering],
  loop: { onInit: growGlade, onNewPlayer: arrive, onPlayerLeave: depart },
});
