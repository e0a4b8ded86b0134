// Each wheel is a ray. Where it meets the ground it has three levers: a damped spring, solved implicitly so that no
// stiffness is unstable, and the two directions of its tyre, which together stay within a circle of friction.

import { clamp } from "../../math/scalar.js";
import { cos, sin } from "../../math/trig.js";
import { add, addScaled, cross, dot, normalize, scale, subtract, type Vec3, ZERO } from "../../math/vec3.js";
import type { PhysicsQueries, QueryFilter } from "../../physics/backendTypes.js";
import type { Chassis, Lever } from "./chassis.js";
import { sampleGripCurve } from "./gripCurve.js";
import type { VehicleControls } from "./vehicleTypes.js";

/** A wheel that is on the ground. */
interface Wheel {
  readonly isFront: boolean;
  readonly isDriven: boolean;
  readonly compression: number;
  readonly friction: number;
  readonly groundVelocity: Vec3;
  readonly spring: Lever;
  readonly along: Lever;
  readonly across: Lever;
}

/** What the wheels go by in one substep. */
export interface WheelInput extends Required<VehicleControls> {
  readonly gravity: number;
  readonly seconds: number;
}

/** A dynamic body is shoved by the chassis, and is not driven on. */
const ROAD_KINDS = ["static", "kinematic"] as const;
/** The cosine of the steepest surface, against the vehicle's own up, that a wheel stands on. */
const STEEPEST = 0.4;
/** Under this speed in m/s, a vehicle without throttle holds its brakes, and one with it changes gear. */
const CRAWL = 0.5;
/** Slip is measured against at least this speed in m/s, so that a nudge at rest is no skid. */
const SLIP_SPEED = 3;
/** At speed, full lock asks this much of the tyres' grip. */
const OVERSTEER = 1.1;

/** The wheels of a vehicle that are on the ground in one substep. */
export class Wheels {
  readonly grounded: Wheel[] = [];
  /** In m/s². */
  private readonly engine: number;
  private readonly brakes: number;

  constructor(
    private readonly chassis: Chassis,
    queries: PhysicsQueries,
    filter: QueryFilter,
    private readonly input: WheelInput,
  ) {
    const { config, mounts } = chassis.build;
    const down = chassis.turned([0, -1, 0]);
    const droop = config.droop ?? (config.mass * input.gravity) / (4 * config.stiffness);
    const maxDistance = mounts[0][1] + config.centreHeight + droop;
    const hits = mounts.map((mount) => {
      const origin = add(chassis.centre, chassis.turned(mount));
      const hit = queries.raycast({ ...filter, kinds: ROAD_KINDS, origin, direction: down, maxDistance });
      const stands = hit && hit.distance > 0 && -dot(hit.normal, down) > STEEPEST;
      return stands ? { ...hit, groundVelocity: queries.body(hit.body)?.velocity ?? ZERO } : null;
    });
    const road = hits.find(Boolean)?.groundVelocity ?? ZERO;
    const speed = dot(subtract(chassis.velocity, road), chassis.turned([0, 0, 1]));
    const bend = this.bendAt(speed);

    for (const [index, hit] of hits.entries()) {
      if (!hit) continue;
      const { point, normal, groundVelocity } = hit;
      const [x, , z] = mounts[index];
      const isFront = z > 0;
      // Both front wheels aim around the same centre, so that neither scrubs.
      const aim = chassis.turned(isFront ? [config.wheelbase * bend, 0, 1 - x * bend] : [0, 0, 1]);
      const ahead = normalize(addScaled(aim, normal, -dot(aim, normal)));
      const side = cross(normal, ahead);
      const sliding = subtract(chassis.velocityAt(point), groundVelocity);
      const [onward, sideways] = [dot(sliding, ahead), dot(sliding, side)];
      const slip = sideways / Math.max(Math.sqrt(onward * onward + sideways * sideways), SLIP_SPEED);
      const share = input.handbrake && !isFront ? config.handbrakeGrip : 1;
      this.grounded.push({
        isFront,
        isDriven: config.drive !== (isFront ? "rear" : "front"),
        compression: maxDistance - hit.distance,
        friction: config.grip * share * sampleGripCurve(config.gripCurve, slip),
        groundVelocity,
        spring: chassis.leverAt(point, normal),
        along: chassis.leverAt(point, ahead),
        across: chassis.leverAt(point, side),
      });
    }

    const { throttle, brake } = input;
    const isAgainst = throttle * speed < 0 && Math.abs(speed) > CRAWL;
    const pedal = throttle === 0 && Math.abs(speed) < CRAWL ? 1 : Math.max(brake, isAgainst ? Math.abs(throttle) : 0);
    const pace = speed / (throttle < 0 ? config.reverseSpeed : config.topSpeed);
    this.engine = pedal > 0 ? 0 : throttle * config.acceleration * Math.max(0, 1 - pace * pace);
    this.brakes = this.engine !== 0 ? 0 : Math.max(pedal * config.braking, config.coasting);
  }

  /** One round of the solver. */
  solve(): void {
    const { chassis, grounded, input } = this;
    const { mass, stiffness, damping } = chassis.build.config;
    const { seconds } = input;
    const drag = seconds * (damping + stiffness * seconds);
    let load = 0;
    let drivenLoad = 0;
    for (const wheel of grounded) {
      const { spring, compression } = wheel;
      const wanted = seconds * stiffness * compression - drag * this.speedOf(wheel, spring);
      chassis.push(spring, Math.max(0, spring.impulse + (wanted - spring.impulse) / (1 + drag * spring.give)));
      load += spring.impulse;
      if (wheel.isDriven) drivenLoad += spring.impulse;
    }
    for (const wheel of grounded) {
      // The engine and the brakes are shared out by load, so that a light wheel does not waste its part.
      const share = (total: number): number => (total > 0 ? (mass * seconds * wheel.spring.impulse) / total : 0);
      this.solveTyre(wheel, wheel.isDriven ? this.engine * share(drivenLoad) : 0, this.brakes * share(load));
    }
  }

  private solveTyre(wheel: Wheel, engine: number, brakes: number): void {
    const { along, across, isFront } = wheel;
    const limit = wheel.friction * wheel.spring.impulse;
    const isLocked = this.input.handbrake && !isFront;
    const stopping = (lever: Lever, give: number): number => lever.impulse - this.speedOf(wheel, lever) / give;
    // A locked wheel rubs against the way that it slides, so both of its directions are weighed alike.
    const even = Math.max(along.give, across.give);
    let onward = isLocked ? stopping(along, even) : engine + clamp(stopping(along, along.give), -brakes, brakes);
    let sideways = stopping(across, isLocked ? even : across.give);
    if (!isLocked) sideways = clamp(sideways, -limit, limit);
    if (isFront || isLocked) {
      const asked = Math.sqrt(onward * onward + sideways * sideways);
      if (asked > limit) [onward, sideways] = scale([onward, sideways, 0], limit / asked);
    } else {
      // The rear holds its line first, so that neither pedal spins the vehicle.
      const left = Math.sqrt(limit * limit - sideways * sideways);
      onward = clamp(onward, -left, left);
    }
    this.chassis.push(along, onward);
    this.chassis.push(across, sideways);
  }

  private speedOf({ groundVelocity }: Wheel, lever: Lever): number {
    return this.chassis.speedAlong(lever) - dot(groundVelocity, lever.way);
  }

  /** One over the radius that the rear axle is steered on, positive to the left. */
  private bendAt(speed: number): number {
    const { maxSteer, wheelbase, grip } = this.chassis.build.config;
    const { steer, gravity, handbrake } = this.input;
    const lock = sin(maxSteer) / cos(maxSteer) / wheelbase;
    const held = handbrake || speed === 0 ? lock : (OVERSTEER * grip * gravity) / (speed * speed);
    return -steer * Math.min(lock, held);
  }
}
