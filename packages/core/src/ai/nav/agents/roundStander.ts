import { clamp, wrapAngle } from "../../../math/scalar.js";
import { atan2, cos, sin } from "../../../math/trig.js";
import { groundDistance, lerpPoint, type Vec3 } from "../../../math/vec3.js";
import { NONE, SKIN } from "../polygons.js";
import type { Crowd, Trip } from "./agentRows.js";
import type { Neighbour } from "./avoidance.js";

/** In radians, between the places at which a way round is tried. */
const PROBE = 0.35;

/**
 * The heading that passes someone who stands in the way, on a side that no wall closes, or null. A fan of velocities
 * cannot find it beside a wall or on a corner, where it may begin by leading backward.
 */
export function roundStander(
  { graph, walk, options }: Crowd,
  { points, links }: Trip,
  from: Vec3,
  others: readonly Neighbour[],
): [x: number, z: number] | null {
  const room = 2.1 * options.radius;
  const other = others.find((near) => !near.isWalking && gapToLeg(from, points[1], near) < room);
  if (!other) return null;
  const place: Vec3 = [from[0] + other.x, from[1], from[2] + other.z];
  const distance = groundDistance(from, place);
  const polygon = graph.grid.under(place[0], place[1], place[2], distance);
  const exit = points.find((point, at) => at > 0 && (groundDistance(point, place) >= room || at === links[0]?.at));
  if (polygon === NONE || !exit || distance < SKIN) return null;

  const start = atan2(-other.z, -other.x);
  const short = wrapAngle(atan2(exit[2] - place[2], exit[0] - place[0]) - start);
  const sweeps = [short, short - (short > 0 ? 2 : -2) * Math.PI];
  const group = others.filter(
    (near) =>
      near !== other && !near.isWalking && groundDistance([near.x, 0, near.z], [other.x, 0, other.z]) < 2 * room,
  );

  function isOpen(sweep: number, beside: readonly Neighbour[]): boolean {
    const probes = Math.ceil(Math.abs(sweep) / PROBE);
    for (let probe = 1; probe < probes; probe++) {
      const angle = start + (sweep * probe) / probes;
      walk.place(polygon, place[0], place[2]).cast(room * cos(angle), room * sin(angle));
      const there: Vec3 = [walk.x - from[0], 0, walk.z - from[2]];
      if (walk.wall !== NONE || beside.some(({ x, z }) => groundDistance(there, [x, 0, z]) < 2 * options.radius))
        return false;
    }
    return true;
  }

  const sweep = sweeps.find((way) => isOpen(way, group)) ?? sweeps.find((way) => isOpen(way, []));
  if (sweep === undefined) return null;
  // Those who stand too close together to pass between are rounded as one.
  let heading = tangentTo(other, room, sweep);
  for (const near of group) {
    const ahead: Vec3 = [from[0] + heading[0] * distance, from[1], from[2] + heading[1] * distance];
    if (gapToLeg(from, ahead, near) < room) heading = tangentTo(near, room, sweep);
  }
  return heading;
}

/** The heading that clears a neighbour by `room`, going round it the way that `sweep` turns. */
function tangentTo({ x, z }: Neighbour, room: number, sweep: number): [x: number, z: number] {
  const distance = Math.sqrt(x * x + z * z);
  const sine = (sweep > 0 ? -1 : 1) * Math.min(1, room / distance);
  const cosine = Math.sqrt(1 - sine * sine);
  return [(x * cosine - z * sine) / distance, (x * sine + z * cosine) / distance];
}

/** How near a straight leg comes to a neighbour that lies ahead. */
function gapToLeg(from: Vec3, to: Vec3, { x, z }: Neighbour): number {
  const [dx, dz] = [to[0] - from[0], to[2] - from[2]];
  const share = (x * dx + z * dz) / (dx * dx + dz * dz);
  return share <= 0 ? Infinity : groundDistance(lerpPoint(from, to, clamp(share, 0, 1)), [from[0] + x, 0, from[2] + z]);
}
