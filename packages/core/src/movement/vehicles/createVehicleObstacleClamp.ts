import { checkNumber, checkOptions } from "../../base/checkOptions.js";
import { addScaled, dot, lengthOf, normalize, type Vec3 } from "../../math/vec3.js";
import type { PhysicsQueries, QueryFilter } from "../../physics/backendTypes.js";
import { checkSize, checkVector } from "../../physics/checkVectors.js";
import type { VehicleImpact } from "./vehicleTypes.js";

/** Moves a ball for `dt` seconds, sliding along what it meets, and gives its hardest impact. It writes nothing. */
export type VehicleObstacleClamp = (
  queries: PhysicsQueries,
  from: { readonly position: Vec3; readonly velocity: Vec3 },
  dt: number,
  filter?: QueryFilter,
) => { readonly position: Vec3; readonly velocity: Vec3; readonly impact: VehicleImpact | null };

const MAX_SLIDES = 4;
/** The metres that it keeps from a surface. */
const SKIN = 0.005;

/**
 * Makes the collisions of a vehicle that a game moves by its own rules, such as a boat or a hovercraft. It is a ball of
 * `radius` (1 m) about its position, with a `mass` (1,000 kg) for its impacts and a `restitution` (0).
 * @capability Keep a boat or a hovercraft out of obstacles
 */
export function createVehicleObstacleClamp(
  options: { readonly radius?: number; readonly mass?: number; readonly restitution?: number } = {},
): VehicleObstacleClamp {
  const label = "createVehicleObstacleClamp";
  checkOptions(label, options, ["radius", "mass", "restitution"]);
  const shape = { kind: "sphere", radius: checkSize(`${label}: radius`, options.radius ?? 1) } as const;
  const mass = checkSize(`${label}: mass`, options.mass ?? 1000);
  const rebound = 1 + checkNumber(`${label}: restitution`, options.restitution ?? 0, 0, 1);

  return (queries, from, dt, filter) => {
    let position = checkVector("position", from.position);
    let velocity = checkVector("velocity", from.velocity);
    let left = checkNumber("dt", dt, 0, 3600);
    let impact: VehicleImpact | null = null;
    for (let slide = 0; slide < MAX_SLIDES && lengthOf(velocity) * left > 1e-9; slide++) {
      const maxDistance = lengthOf(velocity) * left;
      const hit = queries.shapecast({ ...filter, shape, position, direction: velocity, maxDistance });
      position = addScaled(position, normalize(velocity), hit?.distance ?? maxDistance);
      if (!hit) break;
      const { body, point, normal } = hit;
      const speed = Math.max(0, -dot(velocity, normal));
      left *= 1 - hit.distance / maxDistance;
      position = addScaled(position, normal, SKIN);
      velocity = addScaled(velocity, normal, rebound * speed);
      if (speed > (impact?.speed ?? 0)) impact = { body, point, normal, speed, impulse: mass * rebound * speed };
    }
    return { position, velocity, impact };
  };
}
