import { DEFAULT_WALK_CODES, defineGame } from "@jgengine/core";
import { bots, enlistBots, legs } from "./bots.js";
import { arrive, depart, fighters, MAX_HEALTH } from "./fighters.js";
import { buildLevel, ground, objectById } from "./level.js";
import { movement } from "./movement.js";
import { collecting, restocks } from "./pickups.js";
import { enter, newRound } from "./rounds.js";
import { shoot } from "./shooting.js";

const { sprint, ...walking } = DEFAULT_WALK_CODES;

/** The rules of Arena. The server, the page and the tests all run this one definition. */
export const game = defineGame({
  name: "arena",
  simulation: { hz: 30 },
  input: { ...walking, dash: [...sprint, "PadLeftBumper"], fire: ["Mouse0", "KeyF", "PadRightTrigger"] },
  world: ground,
  movement,
  content: {
    entityById: () => ({ stats: { health: { max: MAX_HEALTH } } }),
    objectById,
  },
  stores: [fighters, restocks],
  commands: { enter, shoot, newRound },
  systems: [bots, legs.system, collecting],
  loop: {
    onInit(ctx) {
      buildLevel(ctx);
      enlistBots(ctx);
    },
    onNewPlayer: arrive,
    onPlayerLeave: depart,
  },
});

export type Commands = typeof game.commands;
