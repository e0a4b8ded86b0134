import type { GameContext } from "@jgengine/core";
import { playerSpot } from "../../rules/nearby.js";
import { BEACON_SPOT, isInValley } from "../../rules/terrain.js";

const SIDES = ["ahead", "to your left", "behind you", "to your right"];

/** Where the beacon is, for a player who has left the valley. */
export function wayHome(ctx: GameContext): string | null {
  const { x, z, facing } = playerSpot(ctx);
  if (isInValley(x, z)) return null;
  const [alongX, alongZ] = [BEACON_SPOT.x - x, BEACON_SPOT.z - z];
  const quarters = Math.round((Math.atan2(alongX, alongZ) - facing) / (Math.PI / 2));
  return `${10 * Math.round(Math.hypot(alongX, alongZ) / 10)} m ${SIDES.at(quarters % 4)}`;
}
