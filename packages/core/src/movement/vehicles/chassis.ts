import { invertQuat, multiplyQuats, normalizeQuat, type Quat, rotate } from "../../math/quat.js";
import { add, addScaled, cross, distanceBetween, dot, lengthOf, scale, subtract, type Vec3 } from "../../math/vec3.js";
import type { VehicleBuild } from "./vehicleBuild.js";
import type { VehicleState } from "./vehicleTypes.js";

/** A direction in which a point of the chassis can be pushed, and the impulse that it has had so in this substep. */
export interface Lever {
  readonly way: Vec3;
  readonly moment: Vec3;
  /** The spin, and the speed of the point, that one newton second adds. */
  readonly turn: Vec3;
  readonly give: number;
  impulse: number;
}

/** A vehicle's rigid body, for the length of one step. */
export class Chassis {
  centre: Vec3;
  rotation: Quat;
  velocity: Vec3;
  spin: Vec3;

  constructor(
    readonly build: VehicleBuild,
    state: VehicleState,
  ) {
    this.rotation = state.rotation;
    this.centre = add(state.position, this.turned([0, build.config.centreHeight, 0]));
    this.velocity = state.velocity;
    this.spin = state.angularVelocity;
  }

  get origin(): Vec3 {
    return subtract(this.centre, this.turned([0, this.build.config.centreHeight, 0]));
  }

  /** Takes a vector from its frame to the world's. */
  turned(local: Vec3): Vec3 {
    return rotate(this.rotation, local);
  }

  velocityAt(point: Vec3): Vec3 {
    return add(this.velocity, cross(this.spin, subtract(point, this.centre)));
  }

  leverAt(point: Vec3, way: Vec3): Lever {
    const { inverseInertia, config } = this.build;
    const moment = cross(subtract(point, this.centre), way);
    const [x, y, z] = rotate(invertQuat(this.rotation), moment);
    const turn = this.turned([x * inverseInertia[0], y * inverseInertia[1], z * inverseInertia[2]]);
    return { way, moment, turn, give: 1 / config.mass + dot(moment, turn), impulse: 0 };
  }

  speedAlong({ way, moment }: Lever): number {
    return dot(this.velocity, way) + dot(this.spin, moment);
  }

  /** Brings a lever's impulse to a new total. */
  push(lever: Lever, total: number): void {
    const change = total - lever.impulse;
    lever.impulse = total;
    this.velocity = addScaled(this.velocity, lever.way, change / this.build.config.mass);
    this.spin = addScaled(this.spin, lever.turn, change);
  }

  /** Whether some point of it may be going faster than `speed` against how it was. */
  differsFrom(was: Pick<Chassis, "velocity" | "spin">, speed: number): boolean {
    return (
      distanceBetween(this.velocity, was.velocity) + distanceBetween(this.spin, was.spin) * lengthOf(this.build.half) >
      speed
    );
  }

  move(seconds: number): void {
    this.centre = addScaled(this.centre, this.velocity, seconds);
    this.rotation = normalizeQuat(...multiplyQuats([...scale(this.spin, seconds / 2), 1], this.rotation));
  }
}
