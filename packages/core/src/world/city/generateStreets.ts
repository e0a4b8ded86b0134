import { type SeededRng, seededStreams } from "../../math/rng.js";
import { cos, sin } from "../../math/trig.js";
import type { Vec3 } from "../../math/vec3.js";
import { type PlanPoint, signedArea, yawBetween } from "../plan/planGeometry.js";
import { layStreets } from "./layStreets.js";
import { resolveStreetRules } from "./streetRules.js";
import type { CityBlock, Junction, Street, StreetNetwork, StreetNetworkRules, Swell } from "./streetTypes.js";

/** A kerb turns a corner over this many metres, beyond the width of its pavement. */
const KERB_RETURN = 1.5;
/** Two arms that are further apart than this, in radians, have no inner corner between them. */
export const STRAIGHT_ON = 2.4;
/** The length in metres of each wave of the ground, and its share of the height. */
const WAVES = [
  [520, 0.55],
  [340, 0.3],
  [230, 0.15],
];

/**
 * Makes a network of streets. The same rules give the same one on every engine.
 * @capability Generate a network of streets
 */
export function generateStreets(given: StreetNetworkRules = {}): StreetNetwork {
  return networkOf(resolveStreetRules("generateStreets", given));
}

/** `generateStreets`, for rules that are checked. */
export function networkOf(rules: Required<StreetNetworkRules>): StreetNetwork {
  const streams = seededStreams(rules.seed);
  const { places, streets } = layStreets(rules, streams("streets"));
  const junctions = junctionsOf(places, streets, rules.sidewalkWidth + KERB_RETURN);
  return { rules, junctions, streets, blocks: blocksOf(junctions), swells: swellsOf(rules, streams("ground")) };
}

/** The height of the ground that a network lies on. Streets, pavements and blocks are all flush with it. */
export function streetHeightAt({ swells }: StreetNetwork, x: number, z: number): number {
  let y = 0;
  for (const [height, perX, perZ, phase] of swells) y += height * sin(x * perX + z * perZ + phase);
  return y;
}

/** A point of the plan, on a network's ground. */
export function onGround(network: StreetNetwork, [x, z]: PlanPoint): Vec3 {
  return [x, streetHeightAt(network, x, z), z];
}

/** The radians from one arm round to the next, which is a whole turn at a dead end. */
export function angleBetween(from: { readonly yaw: number }, to: { readonly yaw: number }): number {
  return to.yaw > from.yaw ? to.yaw - from.yaw : to.yaw - from.yaw + 2 * Math.PI;
}

/** How far along an arm of some half width its kerb meets that of another, which leaves at an angle to it. */
export function cornerDistance(halfWidth: number, otherHalfWidth: number, angle: number): number {
  return angle < STRAIGHT_ON ? (otherHalfWidth + halfWidth * cos(angle)) / sin(angle) : 0;
}

function junctionsOf(places: readonly PlanPoint[], streets: readonly Street[], margin: number): Junction[] {
  const ends = places.map((): { street: number; toward: number; yaw: number }[] => []);
  for (const [street, { from, to }] of streets.entries()) {
    ends[from].push({ street, toward: to, yaw: yawBetween(places[from], places[to]) });
    ends[to].push({ street, toward: from, yaw: yawBetween(places[to], places[from]) });
  }
  return places.map((position, index) => {
    const arms = ends[index].sort((a, b) => a.yaw - b.yaw);
    const half = ({ street }: { street: number }): number => streets[street].width / 2;
    const reachOf = (arm: (typeof arms)[number], at: number): number => {
      const [before, after] = [arms[(at + arms.length - 1) % arms.length], arms[(at + 1) % arms.length]];
      const corners = [
        cornerDistance(half(arm), half(before), angleBetween(before, arm)),
        cornerDistance(half(arm), half(after), angleBetween(arm, after)),
      ];
      return Math.max(0, ...corners, ...arms.filter((other) => other !== arm).map(half)) + margin;
    };
    return { position, arms: arms.map((arm, at) => ({ ...arm, reach: reachOf(arm, at) })) };
  });
}

/** Walks round each face of the network, keeping it on one side. The one that runs the other way is the outside. */
function blocksOf(junctions: readonly Junction[]): CityBlock[] {
  const walked = new Set<object>();
  const blocks: CityBlock[] = [];
  for (const [start, { arms }] of junctions.entries()) {
    for (const first of arms) {
      const ring: number[] = [];
      for (let [at, arm] = [start, first]; !walked.has(arm); ) {
        walked.add(arm);
        ring.push(at);
        const onward = junctions[arm.toward].arms;
        const back = onward.findIndex(({ street }) => street === arm.street);
        [at, arm] = [arm.toward, onward[(back + onward.length - 1) % onward.length]];
      }
      const area = signedArea(ring.map((index) => junctions[index].position));
      if (area > 0) blocks.push({ junctions: ring, area });
    }
  }
  return blocks;
}

/** No slope is steeper than the sum of the waves' steepest, so keeping that sum within the grade keeps every street so. */
function swellsOf({ elevation, maxGrade }: Required<StreetNetworkRules>, rng: SeededRng): Swell[] {
  const steepest = WAVES.reduce((sum, [metres, share]) => sum + (2 * Math.PI * share) / metres, 0);
  const height = Math.min(elevation, maxGrade / steepest);
  return WAVES.map(([metres, share]) => {
    const [yaw, rate] = [2 * Math.PI * rng(), (2 * Math.PI) / metres];
    return [height * share, rate * sin(yaw), rate * cos(yaw), 2 * Math.PI * rng()];
  });
}
