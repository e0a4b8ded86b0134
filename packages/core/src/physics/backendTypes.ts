import type { Quat } from "../math/quat.js";
import type { Vec3 } from "../math/vec3.js";

/** Names a body in one backend. It is never used again for another, and `restore` keeps it and rewinds the count. */
export type BodyHandle = number;
/** Names a joint in one backend, as `BodyHandle` does a body. */
export type JointHandle = number;

/** A shape, about its body's position. All of it is plain data. */
export type BodyShape =
  | { readonly kind: "box"; readonly halfExtents: Vec3 }
  | { readonly kind: "sphere"; readonly radius: number }
  /** Upright. `halfHeight` is that of its straight part, so it is `2 * (halfHeight + radius)` tall. */
  | { readonly kind: "capsule"; readonly radius: number; readonly halfHeight: number }
  /** The hull of some points, given as x, y, z in a row. */
  | { readonly kind: "convex"; readonly points: readonly number[] }
  /** Triangles, as x, y, z in a row and three indices each. It has no inside, so it cannot be dynamic. */
  | { readonly kind: "trimesh"; readonly vertices: readonly number[]; readonly indices: readonly number[] }
  /** `heights[row * columns + column]`, with columns along X and rows along Z, over a centred `width` by `depth`. */
  | {
      readonly kind: "heightfield";
      readonly rows: number;
      readonly columns: number;
      readonly heights: readonly number[];
      readonly width: number;
      readonly depth: number;
    };

/** Whether a body stands still, is moved by forces, or is moved by the game and pushes others aside. */
export type BodyKind = "static" | "dynamic" | "kinematic";

/** Where a body is, and how it moves. */
export interface BodyMotion {
  readonly position: Vec3;
  readonly rotation: Quat;
  /** Metres per second. */
  readonly velocity: Vec3;
  /** Radians per second, about the world's axes. */
  readonly angularVelocity: Vec3;
  readonly sleeping: boolean;
}

/** What a body is made of. */
export interface BodyProperties {
  readonly shape: BodyShape;
  /** Defaults to dynamic. */
  readonly kind?: BodyKind;
  /** Kilograms. Defaults to 1. */
  readonly mass?: number;
  /** Defaults to 0.5. Two bodies use the mean of theirs. */
  readonly friction?: number;
  /** From 0, the default, to 1. Two bodies use the mean of theirs. */
  readonly restitution?: number;
  /** Per second. Each defaults to 0. */
  readonly linearDamping?: number;
  readonly angularDamping?: number;
  /** Multiplies gravity. Defaults to 1. */
  readonly gravityScale?: number;
  /** Keeps it from turning. */
  readonly lockRotation?: boolean;
  /** The layers that it is in, as 16 bits. Defaults to 1. */
  readonly layers?: number;
  /** The layers that it meets. Two bodies meet if each is in the other's mask. Defaults to all. */
  readonly mask?: number;
  /** It stops nothing, and only reports what enters and leaves it. */
  readonly sensor?: boolean;
  /** Keeps it from passing through thin things at speed. */
  readonly ccd?: boolean;
  /** Reports its contacts. A sensor always does. */
  readonly contacts?: boolean;
}

/** A body to add. It starts at the origin, unturned, still and awake unless it says otherwise. */
export interface BodyDesc extends BodyProperties, Partial<BodyMotion> {}

/** How a joint holds two bodies. Anchors and axes are in each body's own frame, and anchors default to its position. */
export type JointProperties = { readonly anchorA?: Vec3; readonly anchorB?: Vec3 } & (
  | { readonly kind: "fixed" }
  | { readonly kind: "ball" }
  /** `limits` are in radians for a hinge, and in metres for a slider. */
  | { readonly kind: "hinge" | "slider"; readonly axis: Vec3; readonly limits?: readonly [min: number, max: number] }
  /** The anchors are never further apart than `length`. */
  | { readonly kind: "rope"; readonly length: number }
  /** In newtons per metre, and newton seconds per metre. */
  | { readonly kind: "spring"; readonly length: number; readonly stiffness: number; readonly damping?: number }
);

/** A joint to add. Joined bodies do not collide with each other. */
export type JointDesc = JointProperties & { readonly bodyA: BodyHandle; readonly bodyB: BodyHandle };

/** Which bodies a query can meet. */
export interface QueryFilter {
  /** Only those in one of these layers. Defaults to all. */
  readonly mask?: number;
  readonly exclude?: readonly BodyHandle[];
  /** Only those of these kinds. Defaults to all. */
  readonly kinds?: readonly BodyKind[];
  /** Whether sensors count. Defaults to false. */
  readonly sensors?: boolean;
}

/** A ray. Its direction need not be one metre long. */
export interface RayQuery extends QueryFilter {
  readonly origin: Vec3;
  readonly direction: Vec3;
  readonly maxDistance: number;
}

/** A box, sphere, capsule or convex shape at a place. */
export interface OverlapQuery extends QueryFilter {
  readonly shape: BodyShape;
  readonly position: Vec3;
  readonly rotation?: Quat;
}

/** A shape that sweeps along a line. A body that it starts in is hit at distance 0, unless it is moving out of it. */
export interface ShapecastQuery extends OverlapQuery {
  readonly direction: Vec3;
  readonly maxDistance: number;
}

/** Where a ray or a sweep first met a body. */
export interface PhysicsHit {
  readonly body: BodyHandle;
  /** The metres that the ray or shape travelled. */
  readonly distance: number;
  /** On the body's surface. */
  readonly point: Vec3;
  /** Out of the body, one metre long. */
  readonly normal: Vec3;
}

/** Two bodies began or ceased to touch. */
export interface ContactEvent {
  readonly phase: "start" | "end";
  /** The lower handle comes first. */
  readonly bodyA: BodyHandle;
  readonly bodyB: BodyHandle;
  /** Whether one of them is a sensor. */
  readonly sensor: boolean;
  /** At the start of a solid contact: where, the direction from A to B, and the impulse in newton seconds. */
  readonly impact?: { readonly point: Vec3; readonly normal: Vec3; readonly impulse: number };
}

/** What a backend really does. What it lacks it approximates, and warns of once. */
export interface PhysicsCapabilities {
  /** Whether forces and contacts turn dynamic bodies. */
  readonly rotation: boolean;
  /** The shapes that a dynamic body collides as. Any other collides as its bounding box. */
  readonly dynamicShapes: readonly BodyShape["kind"][];
  readonly joints: readonly JointProperties["kind"][];
  readonly ccd: boolean;
  /** Whether equal calls give equal bits on every engine and processor. */
  readonly deterministic: boolean;
}

/** The questions that a backend answers. They see every write at once, with no step between. */
export interface PhysicsQueries {
  body(handle: BodyHandle): BodyMotion | null;
  /** A body that the ray starts in is hit at distance 0. */
  raycast(query: RayQuery): PhysicsHit | null;
  shapecast(query: ShapecastQuery): PhysicsHit | null;
  /** In rising order. */
  overlap(query: OverlapQuery): BodyHandle[];
}

/** A whole backend at one moment. Only the kind of backend that made it can restore it. */
export interface PhysicsSnapshot {
  readonly backend: string;
  readonly data: unknown;
}

/**
 * One world of rigid bodies. A bad shape or number throws, with its name, and changes nothing. A method that takes a
 * handle gives false if there is no such body or joint.
 */
export interface PhysicsBackend extends PhysicsQueries {
  readonly name: string;
  readonly capabilities: PhysicsCapabilities;
  /** An empty backend with the same settings, which shares nothing with this one. */
  createEmpty(): PhysicsBackend;
  /** In m/s². It starts as `[0, -9.81, 0]`. */
  setGravity(gravity: Vec3): void;
  addBody(desc: BodyDesc): BodyHandle;
  /** Its joints go with it, and what rested on it wakes. */
  removeBody(handle: BodyHandle): boolean;
  /** Changes what is given, at once, and wakes the body unless `sleeping` says otherwise. */
  setMotion(handle: BodyHandle, motion: Partial<BodyMotion>): boolean;
  /** Has a kinematic body travel to a pose during the next step, carrying and pushing others. */
  moveKinematic(handle: BodyHandle, position: Vec3, rotation?: Quat): boolean;
  /** In newton seconds, at a point in the world or else at the centre of mass. */
  applyImpulse(handle: BodyHandle, impulse: Vec3, point?: Vec3): boolean;
  /** In newtons, for the next step only. */
  applyForce(handle: BodyHandle, force: Vec3, point?: Vec3): boolean;
  /** In newton metres, for the next step only. */
  applyTorque(handle: BodyHandle, torque: Vec3): boolean;
  addJoint(desc: JointDesc): JointHandle;
  removeJoint(handle: JointHandle): boolean;
  /** Moves on by some seconds, and then tells the listeners. A step of 0 does nothing. */
  step(dt: number): void;
  /**
   * Visits each body that the last step moved or put to sleep, and allocates nothing. `motion` holds its position (3),
   * rotation (4), velocity (3) and angular velocity (3), and is reused for the next.
   */
  eachMoved(visit: (handle: BodyHandle, motion: Float64Array, sleeping: boolean) => void): void;
  /** Listens until the function that it gives is called. A listener may add, push and remove bodies. */
  onContact(listener: (contact: ContactEvent) => void): () => void;
  snapshot(): PhysicsSnapshot;
  restore(snapshot: PhysicsSnapshot): void;
  /** Frees its memory. Any later call but `dispose` throws. */
  dispose(): void;
}
