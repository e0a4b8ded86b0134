import { DEFAULT_WALK_CODES, defineGame } from "@jgengine/core";
import { wandering } from "./animals.js";
import { drop, pickUp, piles } from "./bag.js";
import { contribute } from "./beacon.js";
import { build, demolish } from "./building.js";
import { content, inventories } from "./catalog.js";
import { gather, regrowth, sell } from "./gathering.js";
import { progress } from "./goals.js";
import { harvest, holdings } from "./holdings.js";
import { land } from "./land.js";
import { migrations, regrow } from "./migrations.js";
import { placeLandmarks } from "./valley.js";
import { absences, arrive, depart, names, rename } from "./villagers.js";
import { wading } from "./wading.js";
import { wariness } from "./wariness.js";
import { wilds } from "./wilds.js";

/** The rules of Commons. The server, the page and the tests all run this one definition. */
export const game = defineGame({
  name: "commons",
  version: 3,
  migrations,
  simulation: { hz: 20 },
  replication: { aoiRadius: 110 },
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
  world: land,
  movement: wading,
  content,
  inventories,
  stores: [names, absences, progress, holdings],
  commands: { gather, regrow, sell, build, demolish, contribute, rename, drop, pickUp },
  systems: [wilds.system, regrowth, harvest, piles.system, wariness.system, wandering],
  loop: { onInit: placeLandmarks, onNewPlayer: arrive, onPlayerLeave: depart },
});

export type Commands = typeof game.commands;
