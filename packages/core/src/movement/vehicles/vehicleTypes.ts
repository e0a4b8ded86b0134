import type { Quat } from "../../math/quat.js";
import type { Vec3 } from "../../math/vec3.js";
import type { BodyHandle } from "../../physics/backendTypes.js";
import type { GripCurve } from "./gripCurve.js";

/** The build of a four-wheeled vehicle. Its origin is on the ground between its wheels, and it faces +Z. */
export interface VehicleConfig {
  /** Kilograms. Defaults to 1,000. */
  readonly mass?: number;
  /** The width, height and length of its chassis. Defaults to 1.8, 1 and 4. */
  readonly size?: Vec3;
  /** The height of the chassis' underside. Defaults to 0.35. */
  readonly clearance?: number;
  /** The height of its centre of mass. The higher, the more it leans. Defaults to a quarter of its width. */
  readonly centreHeight?: number;
  /** From the rear wheels to the front ones. Defaults to 0.65 of its length. */
  readonly wheelbase?: number;
  /** From the left wheels to the right ones. Defaults to 0.9 of its width. */
  readonly track?: number;
  /** Of each spring, in N/m. Defaults to 30 times its mass. */
  readonly stiffness?: number;
  /** Of each spring, in N s/m. Defaults to half of critical damping. */
  readonly damping?: number;
  /** How far under the origin a wheel hangs in the air. By default, as far as makes it stand on its origin. */
  readonly droop?: number;
  /** The coefficient of friction of its tyres. Defaults to 1.2. */
  readonly grip?: number;
  readonly gripCurve?: GripCurve;
  /** The share of their grip that the rear tyres keep under the handbrake. Defaults to 0.5. */
  readonly handbrakeGrip?: number;
  /** The wheels that the engine turns. Defaults to all. */
  readonly drive?: "all" | "front" | "rear";
  /** From rest, in m/s². It fades with the square of the speed. Defaults to 9. */
  readonly acceleration?: number;
  /** In m/s. They default to 30 and 9. */
  readonly topSpeed?: number;
  readonly reverseSpeed?: number;
  /** How the brakes slow it, in m/s², as far as grip allows. Defaults to 10. */
  readonly braking?: number;
  /** How it slows without throttle, in m/s². Defaults to 2. */
  readonly coasting?: number;
  /** The lock in radians. At speed it steers only a little further than its tyres can hold. Defaults to 0.6. */
  readonly maxSteer?: number;
  /** The seconds from straight to full lock. Defaults to 0.2. */
  readonly steerSeconds?: number;
  /** How its chassis bounces, from 0 to 1. Defaults to 0.15. */
  readonly restitution?: number;
  /** The layers that it meets. Defaults to `0x7fff`, which leaves out avatars. */
  readonly mask?: number;
}

/** What a driver asks for. */
export interface VehicleControls {
  /** From -1 to 1. Against the way that it rolls, it brakes first. */
  readonly throttle?: number;
  /** From -1, which is left, to 1. */
  readonly steer?: number;
  /** From 0 to 1. It cuts the throttle. */
  readonly brake?: number;
  /** Locks the rear wheels, which then slide. */
  readonly handbrake?: boolean;
}

/** All that a vehicle keeps between steps. It is plain data. */
export interface VehicleState {
  readonly position: Vec3;
  readonly rotation: Quat;
  /** Of its centre of mass, in m/s. */
  readonly velocity: Vec3;
  /** Radians per second, about the world's axes. */
  readonly angularVelocity: Vec3;
  /** Where its steering is, from -1 to 1. */
  readonly steering: number;
}

/** A vehicle's chassis pressed on a body. */
export interface VehicleImpact {
  readonly body: BodyHandle;
  readonly point: Vec3;
  /** Out of the body. */
  readonly normal: Vec3;
  /** How fast the two were closing, in m/s. */
  readonly speed: number;
  /** In newton seconds, against `normal`, that the body should be given. */
  readonly impulse: number;
}

/** The world that a vehicle steps in, beyond its shapes. */
export interface VehicleStepOptions {
  /** The downward pull in m/s². Defaults to 9.81, as a backend's does. */
  readonly gravity?: number;
  /** Bodies to pass through, such as its own. */
  readonly exclude?: readonly BodyHandle[];
  /** The kilograms of a body that gives way. By default none does. Up to a tenth of its own do not slow it. */
  massOf?(body: BodyHandle): number | undefined;
}

/** A vehicle after a step. */
export interface VehicleStep {
  /** The very state that was given, if it stood still. */
  readonly state: VehicleState;
  /** One for each body that it pressed on. */
  readonly impacts: readonly VehicleImpact[];
  /** How many of its wheels are on the ground. */
  readonly grounded: number;
}
