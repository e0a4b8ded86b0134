import { defineRace } from "@jgengine/core/gameplay";
import { city, environment } from "@jgengine/core/world/features";
import type { CircuitRoute } from "@jgengine/core/world/raceCircuit";

export const LAPS = 3;

/** The server and each page make the whole city from these few rules. */
const town = city({
  seed: "quay",
  winding: 0.8,
  streetWidth: 13,
  arterialWidth: 16,
  floorRange: [2, 8],
  race: { lapLength: 1000, arterial: 0, gridSize: 8 },
});

export const world = environment({ structures: town });
export const route = town.race as CircuitRoute;
export const race = defineRace("heat", { checkpoints: route.checkpoints, laps: LAPS });
