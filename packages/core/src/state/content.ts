import type { Vec3 } from "../math/vec3.js";
import type { EntityColliderSet } from "./colliderTypes.js";
import type { EntityMovement, EntityRole } from "./sceneTypes.js";

/** A stat as a kind of entity starts with it. `min` defaults to 0 and `current` to `max`. */
export interface StatDeclaration {
  readonly max: number;
  readonly min?: number;
  readonly current?: number;
}

/** What every entity of a kind starts with. */
export interface GameContextEntityEntry {
  readonly role?: EntityRole;
  readonly movement?: EntityMovement;
  readonly stats?: Readonly<Record<string, StatDeclaration>>;
  /** What `scene.entity.raycast` meets of it, in place of a walker's cylinder. */
  readonly colliders?: EntityColliderSet;
}

/** The body of a kind of object. Without an entry, an object is a solid one-metre cube. */
export interface GameContextObjectEntry {
  /** Width, height and depth in metres, of a box that stands on the object's position and turns with it. */
  readonly size?: Vec3;
  /** A `body` in place of that box. A physics backend takes its exact shape, and all else the box around it. */
  readonly colliders?: EntityColliderSet;
  /** Whether it stops walkers and sight. Defaults to true. */
  readonly solid?: boolean;
}

/** A game's catalogs. Each lookup must always give the same entry for an id, or nothing. */
export interface GameContextContent {
  entityById?(kind: string): GameContextEntityEntry | null | undefined;
  objectById?(catalogId: string): GameContextObjectEntry | null | undefined;
}
