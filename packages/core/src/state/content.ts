import type { Vec3 } from "../math/vec3.js";
import type { EntityColliderSet, ModelBounds } from "./colliderTypes.js";
import type { EntityBody, EntityMovement, EntityRole } from "./sceneTypes.js";

/** A stat as a kind of entity starts with it. `min` defaults to 0 and `current` to `max`. */
export interface StatDeclaration {
  readonly max: number;
  readonly min?: number;
  readonly current?: number;
}

/** How a kind of entity takes one effect. */
export interface EffectRule {
  /** The stats that take it, each until it is at its bound: `["shield", "health"]`. */
  readonly order: readonly string[];
  /** Whether it fills them. By default it drains them. */
  readonly restores?: boolean;
  /** Multiplies the amount, for armour or a weakness. Defaults to 1. */
  readonly scale?: number;
}

/** What every entity of a kind starts with. */
export interface GameContextEntityEntry {
  readonly role?: EntityRole;
  readonly movement?: EntityMovement;
  readonly stats?: Readonly<Record<string, StatDeclaration>>;
  /** Makes it a rigid body, in a game with `physics.backend`. */
  readonly body?: EntityBody;
  /** What `scene.entity.raycast` meets of it, in place of a walker's cylinder. */
  readonly colliders?: EntityColliderSet;
  /** The only effects that it takes, by name. Without this, `damage` drains `health` and `heal` fills it. */
  readonly receive?: Readonly<Record<string, EffectRule>>;
  /** The stat that it dies without. Defaults to the last in the order of `receive.damage`, or else to `health`. */
  readonly vital?: string;
}

/** The body of a kind of object. Without an entry, an object is a solid one-metre cube. */
export interface GameContextObjectEntry {
  /** Width, height and depth in metres, of a box that stands on the object's position and turns with it. */
  readonly size?: Vec3;
  /** A `body` in place of that box. A physics backend takes its exact shape, and all else the box around it. */
  readonly colliders?: EntityColliderSet;
  /** Several boxes in place of either, as for a doorway or stairs. They are in the object's frame, and turn with it. */
  readonly boxes?: readonly ModelBounds[];
  /** Whether it stops walkers and sight. Defaults to true. */
  readonly solid?: boolean;
  /** Makes it a container, for `ctx.scene.object.slots`. */
  readonly slotInventory?: SlotLayout;
}

/** The slots of an inventory or a container. */
export interface SlotLayout {
  /** From 1 to 1,000. */
  readonly slots: number;
  /** The kinds of item that it takes. By default it takes any item. */
  readonly accepts?: string | readonly string[];
}

/** What the engine knows of an item. An entry may have fields of the game's own too. */
export interface GameContextItemEntry {
  /** What `accepts` goes by, such as `"weapon"`. */
  readonly kind?: string;
  /** The most that one slot holds. Defaults to 10^12, which is also the limit. */
  readonly stack?: number;
}

/** A game's catalogs. Each lookup must always give the same entry for an id, or nothing. */
export interface GameContextContent {
  entityById?(kind: string): GameContextEntityEntry | null | undefined;
  objectById?(catalogId: string): GameContextObjectEntry | null | undefined;
  /** An id that it gives nothing for is no item. Without it, every id is an item with no kind. */
  itemById?(itemId: string): GameContextItemEntry | null | undefined;
}
