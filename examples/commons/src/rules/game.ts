import { DEFAULT_WALK_CODES, defineGame } from "@jgengine/core";
import { wandering } from "./animals.js";
import { drop, packBag, pickUp, piles } from "./bag.js";
import { contribute } from "./beacon.js";
import { build, demolish, harvest } from "./building.js";
import { content, inventories } from "./catalog.js";
import { gather, regrow, sell } from "./gathering.js";
import { progress } from "./goals.js";
import { terrain } from "./terrain.js";
import { ANIMALS, growValley } from "./valley.js";
import { absences, arrive, depart, names, rename } from "./villagers.js";
import { wariness } from "./wariness.js";

/** The rules of Commons. The server, the page and the tests all run this one definition. */
export const game = defineGame({
  name: "commons",
  version: 2,
  migrations: {
    2(ctx) {
      for (const userId of names.ids(ctx)) packBag(ctx, userId);
    },
  },
  simulation: { hz: 20 },
  replication: { aoiRadius: 90 },
  // No action has a command's name: the HUD answers each, as it chooses the command and shows its refusal.
  input: {
    ...DEFAULT_WALK_CODES,
    work: ["KeyE", "PadWest"],
    collect: ["KeyF", "PadNorth"],
    takeDown: ["KeyX", "PadLeftBumper"],
    cancel: ["Escape", "PadEast"],
    campfire: ["Digit1", "PadUp"],
    garden: ["Digit2", "PadRight"],
    cottage: ["Digit3", "PadDown"],
    windmill: ["Digit4", "PadLeft"],
    chat: ["Enter"],
  },
  persist: { autosaveMs: 15_000 },
  world: terrain,
  content,
  inventories,
  stores: [names, absences, progress],
  commands: { gather, regrow, sell, build, demolish, contribute, rename, drop, pickUp },
  systems: [harvest, piles.system, wariness.system, wandering(ANIMALS)],
  loop: { onInit: growValley, onNewPlayer: arrive, onPlayerLeave: depart },
});

export type Commands = typeof game.commands;
