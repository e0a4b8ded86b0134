import { DEFAULT_WALK_CODES, defineGame } from "@jgengine/core";
import { ground } from "./ground.js";
import { arrive, depart } from "./players.js";
import { scene } from "./scene.js";

/** The rules, which run alike in the page, in a test and on a server. So they import neither React nor three. */
export const game = defineGame({
  name: "%SLUG%",
  simulation: { hz: 60 },
  input: DEFAULT_WALK_CODES,
  persist: true,
  world: ground,
  scene,
  commands: {},
  systems: [],
  loop: { onNewPlayer: arrive, onPlayerLeave: depart },
});
