import { between, frameAt, type PlanPoint } from "../plan/planGeometry.js";
import { angleBetween, cornerDistance, STRAIGHT_ON } from "./generateStreets.js";
import type { Junction, JunctionArm, StreetNetwork } from "./streetTypes.js";

const PIECES = 8;

/** A point across an arm's mouth, `aside` metres to the left as one leaves the junction, and `along` metres further out. */
export function atMouth(junction: Junction, arm: JunctionArm, aside: number, along = 0): PlanPoint {
  return frameAt(junction.position, arm.yaw)(aside, arm.reach + along);
}

/** The kerb from the mouth of a junction's arm round to that of the next, or the line that is `outset` metres behind it. */
export function kerbLine({ streets }: StreetNetwork, junction: Junction, index: number, outset = 0): PlanPoint[] {
  const [from, to] = [junction.arms[index], junction.arms[(index + 1) % junction.arms.length]];
  const [half, otherHalf] = [from, to].map(({ street }) => streets[street].width / 2 + outset);
  const [start, end] = [atMouth(junction, from, half), atMouth(junction, to, -otherHalf)];
  const angle = angleBetween(from, to);
  // Each end leaves along its own street's kerb: toward their corner, or far enough to sweep round the outside.
  const pull = (arm: JunctionArm, own: number, other: number): number =>
    angle < STRAIGHT_ON
      ? (2 / 3) * (arm.reach - cornerDistance(own, other, angle))
      : arm.reach + (own * (angle - Math.PI) * 4) / (3 * Math.PI);
  const handles = [
    atMouth(junction, from, half, -pull(from, half, otherHalf)),
    atMouth(junction, to, -otherHalf, -pull(to, otherHalf, half)),
  ];
  return Array.from({ length: PIECES + 1 }, (_, piece) => onCurve([start, ...handles, end], piece / PIECES));
}

/** The point at a share of the way along a Bézier curve. */
function onCurve(points: readonly PlanPoint[], share: number): PlanPoint {
  if (points.length === 1) return points[0];
  return onCurve(
    points.slice(1).map((point, at) => between(points[at], point, share)),
    share,
  );
}
