import { cos, sin, type Vec3 } from "@jgengine/core";
import type { StreetNetwork } from "@jgengine/core/world/city";

/** The middle lines of the sidewalks on both sides of every street. They meet at the corners. */
export function sidewalksOf({ junctions, streets, rules }: StreetNetwork): Vec3[][] {
  if (rules.sidewalkWidth === 0) return [];
  const offsetOf = (street: number): number => (streets[street].width + rules.sidewalkWidth) / 2;

  /** Where a street's sidewalk ends at a junction, on the side of rising (1) or falling (-1) yaw. */
  function corner(junction: number, street: number, side: 1 | -1): Vec3 {
    const { position, arms } = junctions[junction];
    const index = arms.findIndex((arm) => arm.street === street);
    const { yaw } = arms[index];
    const next = arms[(index + side + arms.length) % arms.length];
    const angle = (side * (next.yaw - yaw) + 2 * Math.PI) % (2 * Math.PI);
    const across = offsetOf(street);
    // Lines that are nearly parallel would meet far away.
    const along = Math.abs(sin(angle)) < 0.4 ? 0 : (offsetOf(next.street) + across * cos(angle)) / sin(angle);
    const round = (metres: number): number => Math.round(metres * 100) / 100;
    const x = position[0] + along * sin(yaw) + side * across * cos(yaw);
    return [round(x), 0, round(position[1] + along * cos(yaw) - side * across * sin(yaw))];
  }

  return streets.flatMap(({ from, to }, street) => [
    [corner(from, street, 1), corner(to, street, -1)],
    [corner(from, street, -1), corner(to, street, 1)],
  ]);
}
