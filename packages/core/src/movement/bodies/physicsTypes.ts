import type { Vec3 } from "../../math/vec3.js";
import type {
  BodyHandle,
  BodyMotion,
  ContactEvent,
  JointProperties,
  OverlapQuery,
  PhysicsHit,
  PhysicsQueries,
  RayQuery,
  ShapecastQuery,
} from "../../physics/backendTypes.js";
import type { EntityBody } from "../../state/sceneTypes.js";

/** What a body belongs to. The id of the ground, and of the world's edge, is `"ground"`. */
export interface PhysicsTarget {
  readonly kind: "entity" | "object" | "ground";
  readonly id: string;
}

/** Where a ray or a sweep first met something. */
export interface WorldHit extends PhysicsTarget, Omit<PhysicsHit, "body"> {}

/** A query that leaves out entities and objects by their ids. */
export type WorldQuery<T> = Omit<T, "exclude"> & { readonly exclude?: readonly string[] };

/** Two things began or ceased to touch. `a` is always an entity, and the normal of an impact points from it to `b`. */
export interface WorldContact extends Omit<ContactEvent, "bodyA" | "bodyB"> {
  readonly a: PhysicsTarget;
  readonly b: PhysicsTarget;
}

/** A joint between two entities. Without `b` it holds `a` to the world, and `anchorB` is a point there. */
export type EntityJoint = JointProperties & { readonly a: string; readonly b?: string };

/**
 * A world's ground, objects and bodies as a backend would give them, on hosts and mirrors alike. A handle holds until the
 * world next changes, so state keeps its id instead.
 */
export interface WorldQueries extends PhysicsQueries {
  /** `"entity:<id>"`, `"object:<id>"` or `"ground"`, which is the same in every copy of the world. */
  idOf(handle: BodyHandle): string | null;
  /** The handle of an entity's body or of a solid object. The ground has many, so it gives null. */
  handleOf(id: string): BodyHandle | null;
}

/**
 * `ctx.physics`: rigid bodies by entity id. Writes are undone with their transaction, and queries see them at once. A
 * method that takes an id gives false or null if that entity has no body.
 */
export interface GameContextPhysics {
  /**
   * Gives an entity a body, in place of any that it has. False if there is no such entity.
   * @capability Make an entity fall, bounce and collide
   */
  addBody(id: string, body: EntityBody): boolean;
  /** Takes away an entity's body, even its kind's, and its joints. Despawning does so too. */
  removeBody(id: string): boolean;
  /** How an entity with a body moves. A mirror is not sent angular velocities or sleep. */
  body(id: string): BodyMotion | null;
  /** The body that an entity has, its own or its kind's, with every default filled in. */
  properties(id: string): Required<EntityBody> | null;
  /** Changes what is given, and wakes the body unless `sleeping` says otherwise. Only a dynamic body takes speeds. */
  setMotion(id: string, motion: Partial<BodyMotion>): boolean;
  /**
   * In newton seconds, at a point in the world or else at the centre of mass. Only dynamic bodies feel pushes.
   * @capability Kick or blast a rigid body
   */
  applyImpulse(id: string, impulse: Vec3, point?: Vec3): boolean;
  /** In newtons, for the next step only. */
  applyForce(id: string, force: Vec3, point?: Vec3): boolean;
  /** In newton metres, for the next step only. */
  applyTorque(id: string, torque: Vec3): boolean;
  /**
   * Joins bodies, and gives the joint's id: the one given, or `joint-1`, `joint-2` and so on.
   * @capability Hang a door, a chain or a spring
   */
  addJoint(joint: EntityJoint & { readonly id?: string }): string;
  removeJoint(id: string): boolean;
  joint(id: string): EntityJoint | null;
  /** The ids of an entity's joints, in order. */
  jointsOf(id: string): string[];
  /** @capability Cast a ray at the ground, objects and bodies */
  raycast(query: WorldQuery<RayQuery>): WorldHit | null;
  shapecast(query: WorldQuery<ShapecastQuery>): WorldHit | null;
  /** Entities, then the ground, then objects, each in the order of their ids. */
  overlap(query: WorldQuery<OverlapQuery>): PhysicsTarget[];
  /**
   * Listens to the event `"physics.contact"`, which sensors and bodies with `contacts` raise. Clients are not sent it.
   * @capability React when bodies collide or enter a trigger
   */
  onContact(listener: (contact: WorldContact) => void): () => void;
  /** The pull on bodies and avatars, in m/s². */
  readonly gravity: Vec3;
  readonly queries: WorldQueries;
}
