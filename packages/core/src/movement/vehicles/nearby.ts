import { invertQuat, rotate } from "../../math/quat.js";
import { clamp } from "../../math/scalar.js";
import { add, addScaled, dot, lengthOf, normalize, scale, subtract, type Vec3 } from "../../math/vec3.js";
import type { BodyHandle, PhysicsQueries, QueryFilter } from "../../physics/backendTypes.js";
import type { Chassis } from "./chassis.js";
import type { VehicleImpact, VehicleStepOptions } from "./vehicleTypes.js";

/** A body of at most this share of a vehicle's mass is light. */
const LIGHT = 0.1;

/**
 * Sorts what is within reach of a chassis during one step. A light body is kicked away and does not slow the vehicle, so
 * it costs no sweep, and a client that has it late still predicts exactly.
 */
export class Nearby {
  readonly kicks: VehicleImpact[] = [];
  /** It leaves out the light bodies that have been met. */
  filter: QueryFilter;

  constructor(
    private readonly chassis: Chassis,
    private readonly queries: PhysicsQueries,
    filter: QueryFilter,
    private readonly options: VehicleStepOptions,
  ) {
    this.filter = filter;
  }

  /** Kicks the light bodies in the box that the chassis can reach in some seconds, and gives whether it holds others. */
  hasObstacles(seconds: number): boolean {
    const { chassis } = this;
    const { half, middle, config } = chassis.build;
    const stride = scale(chassis.velocity, seconds / 2);
    const [x, y, z] = rotate(invertQuat(chassis.rotation), stride).map(Math.abs);
    const swing = lengthOf(chassis.spin) * seconds * (lengthOf(half) + lengthOf(middle));
    const shape = { kind: "box", halfExtents: addScaled(add(half, [x, y, z]), [1, 1, 1], swing + 0.01) } as const;
    const centre = add(chassis.centre, chassis.turned(middle));
    const near = this.queries.overlap({
      ...this.filter,
      shape,
      position: add(centre, stride),
      rotation: chassis.rotation,
    });
    let found = false;
    for (const body of near) {
      const mass = this.options.massOf?.(body) ?? Infinity;
      if (mass > LIGHT * config.mass) found = true;
      else this.kick(body, mass, centre);
    }
    return found;
  }

  private kick(body: BodyHandle, mass: number, centre: Vec3): void {
    const { chassis, filter } = this;
    const { half, config } = chassis.build;
    this.filter = { ...filter, exclude: [...(filter.exclude ?? []), body] };
    const other = this.queries.body(body);
    if (!other) return;
    const local = rotate(invertQuat(chassis.rotation), subtract(other.position, centre));
    const [x, y, z] = local.map((part, axis) => clamp(part, -half[axis], half[axis]));
    const point = add(centre, chassis.turned([x, y, z]));
    const normal = normalize(chassis.turned(subtract([x, y, z], local)));
    const speed = dot(subtract(other.velocity, chassis.velocityAt(point)), normal);
    if (speed > 0) this.kicks.push({ body, point, normal, speed, impulse: (1 + config.restitution) * mass * speed });
  }
}
