import type { Quat } from "../math/quat.js";
import type { Vec3 } from "../math/vec3.js";
import type {
  BodyDesc,
  BodyHandle,
  BodyMotion,
  ContactEvent,
  JointDesc,
  JointHandle,
  OverlapQuery,
  PhysicsBackend,
  PhysicsHit,
  RayQuery,
  ShapecastQuery,
} from "./backendTypes.js";

/** A checked body, with every default filled in. Its shape is frozen, and a static one has no velocity. */
export type SolverBody = Required<BodyDesc>;

/** A checked joint between two different bodies. Its axis, if it has one, is one metre long. */
export type SolverJoint = JointDesc & { readonly anchorA: Vec3; readonly anchorB: Vec3 };

/**
 * What an adapter writes, and `createPhysicsBackend` wraps. Each method does what that of `PhysicsBackend` does, but all
 * that it is given is checked and complete: handles are live, numbers fit 32-bit floats, rotations and directions have
 * length one, and no array changes afterwards. The wrapper chooses the handles, in rising order from 1.
 */
export interface PhysicsSolver {
  /** Called before anything else. */
  setGravity(gravity: Vec3): void;
  addBody(handle: BodyHandle, body: SolverBody): void;
  /** Its joints have been removed already. Its contacts end in the next step. */
  removeBody(handle: BodyHandle): void;
  body(handle: BodyHandle): BodyMotion;
  /** `sleeping` is always given, and a static body is given no velocity. */
  setMotion(handle: BodyHandle, motion: Partial<BodyMotion> & { readonly sleeping: boolean }): void;
  /** Only for kinematic bodies. */
  moveKinematic(handle: BodyHandle, position: Vec3, rotation: Quat | undefined): void;
  /** Only for dynamic bodies, as are the next two. Each wakes the body. */
  applyImpulse(handle: BodyHandle, impulse: Vec3, point: Vec3 | undefined): void;
  applyForce(handle: BodyHandle, force: Vec3, point: Vec3 | undefined): void;
  applyTorque(handle: BodyHandle, torque: Vec3): void;
  addJoint(handle: JointHandle, joint: SolverJoint): void;
  removeJoint(handle: JointHandle): void;
  /** `dt` is above 0. It gives the contacts that began or ended, in any order, and calls no game code. */
  step(dt: number): ContactEvent[];
  eachMoved: PhysicsBackend["eachMoved"];
  raycast(query: Required<RayQuery>): PhysicsHit | null;
  shapecast(query: Required<ShapecastQuery>): PhysicsHit | null;
  /** In any order. */
  overlap(query: Required<OverlapQuery>): BodyHandle[];
  /** All of its state, gravity included, in a form that later calls leave alone. */
  snapshot(): unknown;
  /** Takes what `snapshot` of this or another solver of its kind gave, any number of times. */
  restore(data: unknown): void;
  /** Frees what the garbage collector cannot. */
  dispose?(): void;
}
