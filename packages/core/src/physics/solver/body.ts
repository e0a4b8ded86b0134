import type { Quat } from "../../math/quat.js";
import { clamp } from "../../math/scalar.js";
import { cross, subtract, type Vec3, ZERO } from "../../math/vec3.js";
import type { BodyHandle, BodyMotion, JointHandle } from "../backendTypes.js";
import { MAX_QUANTITY } from "../checkVectors.js";
import type { Bounds } from "../geometry/bounds.js";
import type { TreeNode } from "../geometry/boundsTree.js";
import { Collider, compareColliders } from "../geometry/collider.js";
import type { SolverBody, SolverJoint } from "../solverTypes.js";

/** A joint between two bodies. */
export interface Joint {
  readonly handle: JointHandle;
  readonly desc: SolverJoint;
  readonly a: Body;
  readonly b: Body;
}

/** What a body has been told to do in the next step. */
export interface Orders {
  readonly force?: Vec3;
  readonly target?: { readonly position: Vec3; readonly rotation: Quat | null };
  /** Its velocity is that of the last step's `moveKinematic`, and does not carry on. */
  readonly stop?: boolean;
}

/** Nothing to do. */
export const NO_ORDERS: Orders = {};

/** A body of the dependency-free solver. Its motion and its orders are all that one step leaves to the next. */
export class Body extends Collider {
  vx = 0;
  vy = 0;
  vz = 0;
  /** Only a kinematic body has any. */
  spin = ZERO;
  sleeping: boolean;
  orders = NO_ORDERS;
  readonly isDynamic: boolean;
  /** 0 unless it is dynamic. */
  readonly inverseMass: number;
  readonly joints: Joint[] = [];
  leaf: TreeNode<Body> | null = null;

  // The rest is worked out afresh in each step that the body takes part in.
  acceleration = ZERO;
  /** Where it would go if it met nothing, from where it is. */
  travel = ZERO;
  /** What it may touch on the way. */
  reach: Bounds = [];
  near: Body[] = [];
  /** Its place in the order of solving, or -1 outside a step. */
  rank = -1;
  startPosition = ZERO;
  startVelocity = ZERO;
  /** How many contacts hold it up from the ground, and the impulse that they share in half a step. */
  supports = 0;
  load = 0;

  constructor(
    readonly handle: BodyHandle,
    readonly desc: SolverBody,
  ) {
    super(desc.shape, desc.position, desc.rotation);
    this.isDynamic = desc.kind === "dynamic";
    this.inverseMass = this.isDynamic ? 1 / desc.mass : 0;
    this.sleeping = desc.sleeping;
  }

  get velocity(): Vec3 {
    return [this.vx, this.vy, this.vz];
  }

  set velocity(velocity: Vec3) {
    [this.vx, this.vy, this.vz] = limited(velocity);
  }

  /** Adds `direction * amount` to its velocity. */
  nudge(direction: Vec3, amount: number): void {
    this.vx += direction[0] * amount;
    this.vy += direction[1] * amount;
    this.vz += direction[2] * amount;
  }

  /** The velocity that its spin adds at a point of the world. */
  spinAt(point: Vec3): Vec3 {
    return this.spin === ZERO ? ZERO : cross(this.spin, subtract(point, this.position));
  }

  motion(): BodyMotion {
    return {
      position: [...this.position],
      rotation: [...this.rotation],
      velocity: this.velocity,
      angularVelocity: [...this.spin],
      sleeping: this.sleeping,
    };
  }
}

/** Keeps a vector within what a backend accepts, so that any body can be saved and added again. */
export function limited([x, y, z]: Vec3): Vec3 {
  const most = MAX_QUANTITY;
  return [clamp(x, -most, most), clamp(y, -most, most), clamp(z, -most, most)];
}

/** By place, and by handle only for bodies that fill the same bounds. */
export function compareBodies(a: Body, b: Body): number {
  return compareColliders(a, b) || a.handle - b.handle;
}

/** Whether two bodies notice each other: their layers agree, and no joint holds them. */
export function canMeet(a: Body, b: Body): boolean {
  if (a === b || !(a.desc.layers & b.desc.mask) || !(b.desc.layers & a.desc.mask)) return false;
  const { joints } = a.joints.length < b.joints.length ? a : b;
  return !joints.some((joint) => (joint.a === a && joint.b === b) || (joint.a === b && joint.b === a));
}
