import { checkChoice, checkNumber, checkOptions } from "../base/checkOptions.js";
import { distanceBetween, type Vec3, ZERO } from "../math/vec3.js";
import { type Blackboard, createBlackboard } from "./blackboard.js";
import { checkPosition } from "./checkPosition.js";
import type { GameContextContent } from "./content.js";
import { nextId } from "./counters.js";
import { entitiesInRadius } from "./entitiesInRadius.js";
import { createEntityStats, type EntityStats, namedStats } from "./entityStats.js";
import { type EntityPose, moveEntity } from "./moveEntity.js";
import type { EntityBody, EntityMovement, EntityRole, SceneEntity } from "./sceneTypes.js";
import { type HasState, STATE, type WorldState } from "./worldState.js";
import { removeEntity, writeEntity } from "./writeEntity.js";

/** How an entity starts. `role`, `movement` and stats default to its kind's entry in `content`. */
export interface SpawnOptions {
  /** Defaults to `entity-1`, `entity-2` and so on. A player's avatar has their user id. */
  id?: string;
  position?: Vec3;
  rotationX?: number;
  rotationY?: number;
  rotationZ?: number;
  role?: EntityRole;
  movement?: EntityMovement;
  hidden?: boolean;
  meta?: unknown;
  /** A rigid body in place of its kind's, or with null, none. */
  body?: EntityBody | null;
  /** What to do if the id is taken. Defaults to `"throw"`, but to `"keep"` for a joining player's own id. */
  onExisting?: "throw" | "keep" | "replace";
}

/** The entities of a world. A method that takes an id gives false or null if there is no such entity. */
export interface EntityStore extends HasState {
  /** Adds an entity of a kind, and gives its id. */
  spawn(kind: string, options?: SpawnOptions): string;
  despawn(id: string): boolean;
  get(id: string): SceneEntity | null;
  /** Every entity, in the order of their ids. It costs in proportion to the world: prefer `inRadius` in a tick. */
  list(): readonly SceneEntity[];
  /** Every id, in order. The same frozen array is returned until an entity comes or goes. */
  ids(): readonly string[];
  /** Replaces the given fields. */
  update(id: string, patch: Partial<Omit<SceneEntity, "id">>): boolean;
  /**
   * Moves or turns an entity, through anything in its way. It allocates nothing.
   * @capability Teleport or turn an entity
   */
  setPose(id: string, pose: EntityPose): boolean;
  /** Metres between two entities. */
  distance(a: string, b: string): number | null;
  /**
   * The ids within `radius` metres, nearest first. Given an id as the centre, it leaves that entity out.
   * @capability Find the entities near a point
   */
  inRadius(centre: Vec3 | string, radius: number, filter?: (id: string) => boolean): string[];
  readonly stats: EntityStats;
  readonly blackboard: Blackboard;
}

/** What the entity store asks of the rest of the world. */
export interface EntityStoreOptions {
  readonly content: GameContextContent;
  /** Whether an id is that of the player whose `onNewPlayer` is running. */
  isJoining(id: string): boolean;
  /** Whether an id belongs to a user, so that no generated id may take it. */
  isUser(id: string): boolean;
}

const PLACEMENT_KEYS = [
  "position",
  "rotationX",
  "rotationY",
  "rotationZ",
  "role",
  "movement",
  "hidden",
  "meta",
  "body",
];
const SPAWN_KEYS = ["id", ...PLACEMENT_KEYS, "onExisting"];
const PATCH_KEYS = ["name", ...PLACEMENT_KEYS, "velocity"];
/** The most that may be given along an axis, in metres a second. It is what physics backends take. */
const MAX_SPEED = 1e9;

/** Makes the entity methods of `ctx.scene.entity`. */
export function createEntityStore(state: WorldState, { content, isJoining, isUser }: EntityStoreOptions): EntityStore {
  const { entities, journal } = state;
  const { slots } = entities;

  function spawn(kind: string, options: SpawnOptions): string {
    checkOptions("spawn", options, SPAWN_KEYS);
    const id = options.id ?? nextId(state, "entity", (id) => slots.has(id) || isUser(id));
    const onExisting = options.onExisting ?? (isJoining(id) ? "keep" : "throw");
    checkChoice("onExisting", onExisting, ["throw", "keep", "replace"]);
    if (slots.has(id)) {
      if (onExisting === "keep") return id;
      if (onExisting === "throw") {
        throw new Error(`Entity ${JSON.stringify(id)} already exists. Pass onExisting: "keep" or "replace".`);
      }
      removeEntity(state, id);
    }
    const entry = content.entityById?.(kind);
    const entity: SceneEntity = {
      id,
      name: kind,
      position: options.position ?? ZERO,
      rotationX: options.rotationX ?? 0,
      rotationY: options.rotationY ?? 0,
      rotationZ: options.rotationZ ?? 0,
      velocity: ZERO,
      role: options.role ?? entry?.role ?? "prop",
      movement: { ...entry?.movement, ...options.movement },
      hidden: options.hidden ?? false,
      meta: options.meta ?? null,
      body: options.body,
    };
    if (!entities.follower && (entity.body === undefined ? entry?.body : entity.body)) throw noPhysics();
    writeEntity(state, entity, namedStats(kind, entry?.stats));
    return id;
  }

  function around(centre: Vec3 | string, radius: number): string[] {
    if (!(radius >= 0)) checkNumber("The radius of inRadius", radius, 0);
    if (typeof centre !== "string") {
      checkPosition("the centre of inRadius", centre);
      return entitiesInRadius(entities, centre[0], centre[1], centre[2], radius, -1);
    }
    const slot = entities.slotOf(centre);
    if (slot === undefined) return [];
    const pose = entities.pose.data;
    return entitiesInRadius(entities, pose[4 * slot], pose[4 * slot + 1], pose[4 * slot + 2], radius, slot);
  }

  return {
    [STATE]: state,
    spawn: (kind, options = {}) => journal.transact(() => spawn(kind, options)),
    despawn: (id) => journal.transact(() => removeEntity(state, id)),
    get(id) {
      const slot = entities.slotOf(id);
      return slot === undefined ? null : entities.view(slot);
    },
    list: () => entities.sorted().map((id) => entities.view(slots.get(id) as number)),
    ids: () => entities.sorted(),
    update(id, patch) {
      checkOptions("entity.update", patch, PATCH_KEYS);
      const slot = slots.get(id);
      if (slot === undefined) return false;
      const given = Object.fromEntries(Object.entries(patch).filter(([, value]) => value !== undefined));
      if (patch.body && !entities.follower) throw noPhysics();
      journal.transact(() =>
        writeEntity(state, { ...entities.view(slot), ...given }, undefined, patch.velocity && MAX_SPEED),
      );
      return true;
    },
    setPose: (id, pose) => moveEntity(entities, id, pose),
    distance(a, b) {
      const from = slots.get(a);
      const to = slots.get(b);
      if (from === undefined || to === undefined) return null;
      return distanceBetween(entities.positionAt(from), entities.positionAt(to));
    },
    inRadius(centre, radius, filter) {
      const ids = around(centre, radius);
      return filter ? ids.filter((id) => filter(id)) : ids;
    },
    stats: createEntityStats(state),
    blackboard: createBlackboard(state),
  };
}

/** The error of a game that uses rigid bodies and has no backend. */
export function noPhysics(): Error {
  return new Error("Rigid bodies need a backend: defineGame({ physics: { backend: createPhysicsWorldBackend() } }).");
}
