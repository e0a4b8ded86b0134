import { checkNumber, checkOptions, checkSeed, checkWhole } from "../../base/checkOptions.js";
import { seededStreams } from "../../math/rng.js";
import { wrapAngle } from "../../math/scalar.js";
import type { Vec3 } from "../../math/vec3.js";
import { between, frameAt, gapBetween, type PlanPoint, yawBetween } from "../plan/planGeometry.js";
import { findLap } from "./findLap.js";
import { angleBetween, onGround } from "./generateStreets.js";
import { atMouth, kerbLine } from "./kerbLine.js";
import type { JunctionArm, StreetNetwork } from "./streetTypes.js";

/** What kind of lap to look for. */
export interface CircuitRules {
  /** Defaults to the network's. */
  readonly seed?: string | number;
  /** The metres to aim for. The nearest that the streets allow is taken. Defaults to 900. */
  readonly lapLength?: number;
  /** How much to favour arterials over an exact length, from 0 to 1. Defaults to 0.5. */
  readonly arterial?: number;
  /** Places on the starting grid, up to 32. Defaults to 8. */
  readonly gridSize?: number;
  /** Defaults to 3. */
  readonly sectors?: number;
}

/** A place on the ground, and the way that it faces. */
export interface StreetPose {
  readonly position: Vec3;
  readonly rotationY: number;
}

/** A closed lap of a network's streets, as plain data. */
export interface CircuitRoute {
  /** Indices of the network's junctions and streets, in the order that they are driven. */
  readonly junctions: readonly number[];
  readonly streets: readonly number[];
  /** The centre line, from the start line round to it again. */
  readonly path: readonly Vec3[];
  readonly length: number;
  readonly start: StreetPose & { readonly width: number };
  /** One at each junction and then the start line, for `raceTrack` or `defineRace`. */
  readonly checkpoints: readonly { readonly center: Vec3; readonly radius: number }[];
  /** Pole position first. */
  readonly grid: readonly StreetPose[];
  /** `turn` is the change of yaw, so left is positive. `kerb` is the line of its inside. */
  readonly corners: readonly {
    readonly position: Vec3;
    readonly distance: number;
    readonly turn: number;
    readonly kerb: readonly Vec3[];
  }[];
  /** Equal parts of the lap, in metres from the start line. */
  readonly sectors: readonly { readonly from: number; readonly to: number }[];
  /** A barrier across the mouth of each side street, facing the lap. */
  readonly seals: readonly (StreetPose & { readonly width: number })[];
}

/** A lesser turn, in radians, is no corner. */
const LEAST_CORNER = 0.5;
const GRID_STAGGER = 4;

/**
 * Finds a lap in a network, and seals the streets that leave it.
 * @capability Make a race circuit out of a city's streets
 */
export function extractCircuitRoute(network: StreetNetwork, rules: CircuitRules = {}): CircuitRoute {
  const name = "extractCircuitRoute";
  checkOptions(name, rules, ["seed", "lapLength", "arterial", "gridSize", "sectors"]);
  checkSeed(name, rules.seed);
  const gridSize = checkWhole(`${name}: gridSize`, rules.gridSize ?? 8, 1, 32);
  const sectors = checkWhole(`${name}: sectors`, rules.sectors ?? 3, 1, 100);
  const found = findLap(
    network,
    checkNumber(`${name}: lapLength`, rules.lapLength ?? 900, 100),
    checkNumber(`${name}: arterial`, rules.arterial ?? 0.5, 0, 1),
    seededStreams(rules.seed ?? network.rules.seed)("circuit"),
  );
  const ring = endingOnBestStraight(network, found);
  const stops = stopsOf(network, ring);
  const [first, last] = [stops[0], stops[stops.length - 1]];
  const straight = gapBetween(last.junction.position, first.junction.position);
  const line = between(
    last.junction.position,
    first.junction.position,
    1 - (first.back.reach + GRID_STAGGER) / straight,
  );
  const plan = [line, ...stops.map(({ junction }) => junction.position), line];
  const distances = [0];
  for (let at = 1; at < plan.length; at++) distances.push(distances[at - 1] + gapBetween(plan[at - 1], plan[at]));
  const length = distances[plan.length - 1];
  const widthOf = ({ street }: JunctionArm): number => network.streets[street].width;
  const withPavements = (arm: JunctionArm): number => widthOf(arm) + 2 * network.rules.sidewalkWidth;
  const lifted = (point: PlanPoint): Vec3 => onGround(network, point);

  function gridPlace(place: number): StreetPose {
    const distance = length - GRID_STAGGER * (place + 1);
    const leg = Math.max(0, distances.findIndex((each) => each > distance) - 1);
    const rotationY = yawBetween(plan[leg], plan[leg + 1]);
    const aside = ((place % 2 ? -1 : 1) * widthOf((stops[leg] ?? first).back)) / 5;
    return { position: lifted(frameAt(plan[leg], rotationY)(aside, distance - distances[leg])), rotationY };
  }

  return {
    junctions: ring,
    streets: stops.map(({ back }) => back.street),
    path: plan.map(lifted),
    length,
    start: { position: lifted(line), rotationY: last.onward.yaw, width: widthOf(first.back) },
    checkpoints: [
      ...stops.map(({ junction, back, onward }) => ({
        center: lifted(junction.position),
        radius: Math.max(back.reach, onward.reach) + Math.max(withPavements(back), withPavements(onward)) / 2,
      })),
      { center: lifted(line), radius: withPavements(first.back) / 2 + 1 },
    ],
    grid: Array.from({ length: gridSize }, (_, place) => gridPlace(place)),
    corners: stops.flatMap(({ junction, back, onward, turn }, at) => {
      if (Math.abs(turn) < LEAST_CORNER) return [];
      const inside = angleBetween(back, onward) < Math.PI ? back : onward;
      const kerb = kerbLine(network, junction, junction.arms.indexOf(inside)).map(lifted);
      return { position: lifted(junction.position), distance: distances[at + 1], turn, kerb };
    }),
    sectors: Array.from({ length: sectors }, (_, at) => ({
      from: (length * at) / sectors,
      to: (length * (at + 1)) / sectors,
    })),
    seals: stops.flatMap(({ junction, back, onward }) =>
      junction.arms
        .filter((arm) => arm !== back && arm !== onward)
        .map((arm) => ({
          position: lifted(atMouth(junction, arm, 0)),
          rotationY: wrapAngle(arm.yaw + Math.PI),
          width: withPavements(arm),
        })),
    ),
  };
}

/** Each junction of a ring, with the arms that one comes by and leaves by. */
function stopsOf({ junctions }: StreetNetwork, ring: readonly number[]): Stop[] {
  return ring.map((index, at) => {
    const junction = junctions[index];
    const [back, onward] = [ring.length - 1, 1].map(
      (step) => junction.arms.find(({ toward }) => toward === ring[(at + step) % ring.length]) as JunctionArm,
    );
    return { junction, back, onward, turn: wrapAngle(onward.yaw - back.yaw - Math.PI) };
  });
}

interface Stop {
  readonly junction: StreetNetwork["junctions"][number];
  readonly back: JunctionArm;
  readonly onward: JunctionArm;
  readonly turn: number;
}

/** Turns a ring so that it ends on a wide, long street with no corner at either end, if it has one. */
function endingOnBestStraight(network: StreetNetwork, ring: readonly number[]): number[] {
  const stops = stopsOf(network, ring);
  const worth = stops.map(({ junction, back, turn }, at) => {
    const before = stops[(at + stops.length - 1) % stops.length];
    return (
      gapBetween(before.junction.position, junction.position) +
      5 * network.streets[back.street].width -
      50 * (Math.abs(turn) + Math.abs(before.turn))
    );
  });
  const best = worth.indexOf(Math.max(...worth));
  return [...ring.slice(best), ...ring.slice(0, best)];
}
