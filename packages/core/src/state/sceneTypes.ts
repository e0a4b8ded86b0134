import type { Vec3 } from "../math/vec3.js";
import type { BodyProperties } from "../physics/backendTypes.js";
import type { ResolvedCollider } from "./colliderTypes.js";

/** What an entity is to the game. */
export type EntityRole = "player" | "npc" | "prop" | "enemy" | "hostile" | "vehicle";

/** How a body holds itself. */
export type MovementPose = "stand" | "crouch" | "prone";

/** How an avatar walks. */
export interface EntityMovement {
  /** Metres per second. Defaults to 5. */
  readonly walkSpeed?: number;
  /** Stops input and gravity from moving it. */
  readonly frozen?: boolean;
  /** Crouching or lying prone lowers its hitboxes, and slows an avatar. */
  readonly pose?: MovementPose;
}

/** An entity's rigid body. It needs a game with `physics.backend`. */
export interface EntityBody extends BodyProperties {
  /** From the entity's position to the shape's, in the entity's frame. `[0, half its height, 0]` stands it on its base. */
  readonly offset?: Vec3;
}

/** An entity at one moment. It is frozen, and the same object is returned until the entity changes. */
export interface SceneEntity {
  readonly id: string;
  /** Its kind: the first argument of `spawn`. */
  readonly name: string;
  readonly position: Vec3;
  readonly rotationX: number;
  /** Its yaw in radians. Zero faces +Z, and a positive turn is to its left. */
  readonly rotationY: number;
  readonly rotationZ: number;
  /** Metres per second. A mirror works it out from the last two frames for all but its own avatar. */
  readonly velocity: Vec3;
  readonly role: EntityRole;
  readonly movement: EntityMovement;
  /** A hidden entity is sent to no client, except the player whose avatar it is. */
  readonly hidden: boolean;
  /** The game's own plain data, or null. Everyone who sees the entity gets it. */
  readonly meta: unknown;
  /** Present only if it has a body of its own in place of its kind's, or with null, none. */
  readonly body?: EntityBody | null;
}

/** A bounded number on an entity, such as health. */
export interface StatValue {
  readonly current: number;
  readonly max: number;
  readonly min: number;
}

/** An entity's stats by name. */
export type StatValueMap = Readonly<Record<string, StatValue>>;

/** Some of one item. */
export interface ItemStack {
  readonly itemId: string;
  readonly count: number;
}

/** What a slot holds: a stack, or null. */
export type InventorySlot = ItemStack | null;

/** The contents of an inventory or a container. */
export interface InventoryState {
  readonly slots: readonly InventorySlot[];
}

/** A placed object: something that stands still, such as a wall or a tree. It is frozen. */
export interface SceneObject {
  readonly instanceId: string;
  readonly catalogId: string;
  /** The middle of its base. */
  readonly position: Vec3;
  readonly rotationY: number;
  /** The game's own plain data. Everyone who sees the object gets it. */
  readonly state?: Readonly<Record<string, unknown>>;
  /** What it holds, unless that is nothing. Change it through `ctx.scene.object.slots`. */
  readonly slots?: InventoryState;
  /** Only an object from a scene document has one. */
  readonly scale?: number;
  /** The body of an object from a scene document, scaled as it is. It takes the place of its kind's. */
  readonly body?: ObjectBody;
}

/** What walkers, rays and physics backends meet of an object. */
export interface ObjectBody {
  readonly solid: boolean;
  readonly collider: ResolvedCollider;
  /** Those of a kind that has `boxes`. Its `collider` is then the mesh of them all. */
  readonly parts?: readonly ResolvedCollider[];
}
