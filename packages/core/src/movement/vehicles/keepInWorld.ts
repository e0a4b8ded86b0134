import { clamp } from "../../math/scalar.js";
import type { WorldFeature } from "../../world/worldFeature.js";
import type { VehicleState } from "./vehicleTypes.js";

/** No spring or tumble takes a vehicle's origin this many metres under the ground. */
const BURIED = 0.6;

/** Stops a vehicle at the world's edge, which no query meets, and lifts it from under the ground, which is thin. */
export function keepInWorld(world: WorldFeature, state: VehicleState): VehicleState {
  const [x, y, z] = state.position;
  const [edgeX, edgeZ] = [(world.bounds?.w ?? Infinity) / 2, (world.bounds?.d ?? Infinity) / 2];
  const [atX, atZ] = [clamp(x, -edgeX, edgeX), clamp(z, -edgeZ, edgeZ)];
  const ground = world.groundHeightAt(atX, atZ, y);
  const isBuried = y < ground - BURIED;
  if (atX === x && atZ === z && !isBuried) return state;
  const [speedX, speedY, speedZ] = state.velocity;
  return {
    ...state,
    position: [atX, isBuried ? ground : y, atZ],
    velocity: [atX === x ? speedX : 0, isBuried ? 0 : speedY, atZ === z ? speedZ : 0],
  };
}
