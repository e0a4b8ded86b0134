import { distanceBetween, groundDistance, type Vec3 } from "../../math/vec3.js";
import type { Corridor } from "./corridorSearch.js";
import type { NavPath, NavPathLink } from "./navMeshTypes.js";
import { type Polygons, SKIN, turn } from "./polygons.js";

/** The shortest line through a corridor: it bends only at corners of the mesh and at the ends of links. */
export function pullString(
  polygons: Polygons,
  start: Vec3,
  corridor: Corridor,
): Pick<NavPath, "points" | "links" | "length" | "cost"> {
  const points = [start];
  const links: NavPathLink[] = [];
  let gates: Vec3[] = [];
  let surcharge = 0;
  for (const step of corridor.steps) {
    if (typeof step === "number") gates.push(polygons.corner(step), polygons.corner(polygons.next[step]));
    else {
      funnel(points, gates, step.from.point);
      gates = [];
      links.push({ id: step.id, at: points.length - 1, cost: step.cost });
      surcharge += step.cost - distanceBetween(points[points.length - 1], step.to.point);
      points.push(step.to.point);
    }
  }
  funnel(points, gates, corridor.end);
  const length = lengthOfLine(points);
  return { points, links, length, cost: length + surcharge };
}

function lengthOfLine(points: readonly Vec3[]): number {
  let length = 0;
  for (let at = 1; at < points.length; at++) length += distanceBetween(points[at - 1], points[at]);
  return length;
}

/** Adds the bends from the last of `points` to `end`. `gates` holds the left and right post of each edge on the way. */
function funnel(points: Vec3[], gates: Vec3[], end: Vec3): void {
  gates.push(end, end);
  let apex = points[points.length - 1];
  let [left, right, leftAt, rightAt] = [apex, apex, 0, 0];

  function bend(corner: Vec3, at: number): number {
    if (groundDistance(points[points.length - 1], corner) > SKIN) points.push(corner);
    apex = left = right = corner;
    leftAt = rightAt = at;
    return at;
  }

  for (let at = 0; at < gates.length; at += 2) {
    if (turn(apex, right, gates[at + 1]) >= 0) {
      if (turn(apex, left, gates[at + 1]) > 0) {
        at = bend(left, leftAt);
        continue;
      }
      right = gates[at + 1];
      rightAt = at;
    }
    if (turn(apex, left, gates[at]) <= 0) {
      if (turn(apex, right, gates[at]) < 0) {
        at = bend(right, rightAt);
        continue;
      }
      left = gates[at];
      leftAt = at;
    }
  }
  bend(end, 0);
}
