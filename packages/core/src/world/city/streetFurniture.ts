import type { SeededRng } from "../../math/rng.js";
import { wrapAngle } from "../../math/scalar.js";
import { frameAt, gapBetween, yawBetween } from "../plan/planGeometry.js";
import { onGround } from "./generateStreets.js";
import { atMouth } from "./kerbLine.js";
import type { StreetPose } from "./raceCircuit.js";
import type { StreetNetwork } from "./streetTypes.js";

/** A post on the pavement, which faces the traffic that comes to a junction. */
export interface CitySignal extends StreetPose {
  /** Lights on an arm where an arterial crosses, and otherwise a sign. */
  readonly kind: "signal" | "sign";
  /** The metres that its arm reaches over the road, toward its own -X. A sign has none. */
  readonly arm: number;
}

/** A car at the kerb, about 1.8 m by 4.3 m. */
export interface ParkedVehicle extends StreetPose {
  /** From 0 up to 1, to choose its model or colour by. */
  readonly variant: number;
}

/** The length and half width of a parking place, and its distance from a street's mouth. */
const [BAY, HALF_BAY, CLEAR] = [6, 1.1, 6];
/** A narrower street would be blocked. */
const LEAST_PARKING_WIDTH = 8;

/** A post for each way into each junction of three streets or more. */
export function signalsOf(network: StreetNetwork): CitySignal[] {
  const { streets, rules } = network;
  return network.junctions
    .filter(({ arms }) => arms.length > 2)
    .flatMap((junction) => {
      const kind = junction.arms.some(({ street }) => streets[street].class === "arterial") ? "signal" : "sign";
      return junction.arms.map((arm) => {
        const half = streets[arm.street].width / 2;
        const position = onGround(network, atMouth(junction, arm, half + Math.max(0.3, rules.sidewalkWidth / 3)));
        return { kind, position, rotationY: arm.yaw, arm: kind === "signal" ? 0.75 * half : 0 };
      });
    });
}

/** Cars in a share of the places along local streets, facing the way of the traffic. */
export function parkedVehiclesOf(
  network: StreetNetwork,
  share: number,
  closed: readonly number[],
  rng: SeededRng,
): ParkedVehicle[] {
  const vehicles: ParkedVehicle[] = [];
  for (const [index, street] of network.streets.entries()) {
    if (street.class !== "local" || street.width < LEAST_PARKING_WIDTH) continue;
    const [from, to] = [network.junctions[street.from], network.junctions[street.to]];
    const [first, last] = [from, to].map(
      ({ arms }) => CLEAR + BAY / 2 + (arms.find((arm) => arm.street === index)?.reach ?? 0),
    );
    const yaw = yawBetween(from.position, to.position);
    const at = frameAt(from.position, yaw);
    for (let along = first; along <= gapBetween(from.position, to.position) - last; along += BAY) {
      for (const side of [-1, 1]) {
        const [roll, variant] = [rng(), rng()];
        if (roll >= share || closed.includes(index)) continue;
        const position = onGround(network, at(side * (street.width / 2 - HALF_BAY), along));
        vehicles.push({ position, rotationY: side > 0 ? wrapAngle(yaw + Math.PI) : yaw, variant });
      }
    }
  }
  return vehicles;
}
