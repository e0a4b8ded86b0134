import { checkList, checkNumber } from "../base/checkOptions.js";
import { cos, sin } from "../math/trig.js";
import { add, scale, subtract, type Vec3 } from "../math/vec3.js";
import { checkPosition } from "../state/checkPosition.js";
import type { ColliderDef, EntityColliderSet, ModelBounds, ResolvedCollider } from "../state/colliderTypes.js";
import type { GameContextContent, GameContextObjectEntry } from "../state/content.js";
import { byInstanceId, ObjectIndex } from "../state/objectIndex.js";
import type { ObjectTable } from "../state/objectTable.js";
import type { ObjectBody, SceneObject } from "../state/sceneTypes.js";
import type { WorldFeature, WorldSolid } from "../world/worldFeature.js";
import { resolveColliders, worldOffset } from "./colliders/resolveColliders.js";

const SMALLEST_REACH = 2;
/** The triangles of a box, by corners whose bits are X, Y and Z. */
const BOX_TRIANGLES = "021123456576014154263367042246135375";

/** A box that is upright, and turned about Y. */
export interface UprightBox {
  readonly x: number;
  readonly z: number;
  readonly bottom: number;
  readonly top: number;
  readonly halfWidth: number;
  readonly halfDepth: number;
  readonly sin: number;
  readonly cos: number;
}

/** The box around an object. A physics backend takes its exact `collider`. */
export interface Body extends UprightBox {
  readonly object: SceneObject;
  readonly solid: boolean;
  readonly collider: ResolvedCollider;
  /** The bodies that `near` gives in its place, if its kind has `boxes`. */
  readonly parts?: readonly Body[];
}

/** The X part of a direction or offset, in a body's own frame. */
export function localX(body: UprightBox, x: number, z: number): number {
  return x * body.cos - z * body.sin;
}

/** The Z part of a direction or offset, in a body's own frame. */
export function localZ(body: UprightBox, x: number, z: number): number {
  return x * body.sin + z * body.cos;
}

/** The box around a collider whose owner has this pose. */
export function boxOf({ bounds }: ResolvedCollider, position: Vec3, rotationY: number): UprightBox {
  const [x, , z] = worldOffset(bounds.center, position, rotationY);
  const [halfWidth, halfHeight, halfDepth] = bounds.halfExtents;
  const bottom = position[1] + (bounds.center[1] - halfHeight);
  return { x, z, bottom, top: bottom + 2 * halfHeight, halfWidth, halfDepth, sin: sin(rotationY), cos: cos(rotationY) };
}

/** No part of a collider is further than this along the ground from its owner's position. */
export function reachOf({ bounds: { center, halfExtents } }: ResolvedCollider): number {
  return Math.abs(center[0]) + Math.abs(center[2]) + halfExtents[0] + halfExtents[2];
}

/** The bodies of a world's placed objects, derived from their rows and the game's catalog. */
export class Solids {
  private readonly bodies = new WeakMap<SceneObject | WorldSolid, Body>();
  private readonly kinds = new Map<string, ObjectBody>();
  /** Objects by how far they may reach from their position, so that one lake does not widen the search for every tree. */
  private readonly byReach = new Map<number, ObjectIndex>();

  constructor(
    objects: Pick<ObjectTable, "followers">,
    readonly content: GameContextContent,
    private readonly world?: WorldFeature,
  ) {
    objects.followers.push(this);
  }

  /** Follows a write. A kind with a bad entry in the catalog throws here, where it is placed, and not under a walker. */
  set(id: string, object: SceneObject | undefined): void {
    for (const index of this.byReach.values()) index.set(id, undefined);
    if (!object) return;
    const needed = reachOf(this.kindOf(object).collider);
    let reach = SMALLEST_REACH;
    while (reach < needed) reach *= 4;
    const index = this.byReach.get(reach) ?? new ObjectIndex();
    this.byReach.set(reach, index);
    index.set(id, object);
  }

  /**
   * The bodies that may overlap a rectangle on the ground, solid or not, in the order of their ids, and then the world's own.
   * An object of several boxes is a body for each, unless `among` is "wholes", which is otherwise "all".
   */
  near(
    minX: number,
    minZ: number,
    maxX: number,
    maxZ: number,
    among: "all" | "wholes" | "objects" | "world" = "all",
  ): Body[] {
    const own = among === "objects" ? undefined : this.world?.solidsNear?.(minX, minZ, maxX, maxZ);
    const found: Body[] = [];
    const consider = (body: Body): void => {
      const span = body.halfWidth + body.halfDepth;
      if (!(body.x + span >= minX && body.x - span <= maxX && body.z + span >= minZ && body.z - span <= maxZ)) return;
      if (body.parts && among !== "wholes") body.parts.forEach(consider);
      else found.push(body);
    };
    if (among !== "world") {
      for (const [reach, index] of this.byReach) {
        for (const object of index.within(minX - reach, minZ - reach, maxX + reach, maxZ + reach))
          consider(this.bodyOf(object));
      }
      if (found.length > 1) found.sort((a, b) => byInstanceId(a.object, b.object));
    }
    if (own) for (const solid of own) consider(this.bodyOfSolid(solid));
    return found;
  }

  bodyOf(object: SceneObject): Body {
    const known = this.bodies.get(object);
    if (known) return known;
    const { solid, collider, parts } = this.kindOf(object);
    const place = (own: ResolvedCollider): Body => ({
      object,
      solid,
      collider: own,
      ...boxOf(own, object.position, object.rotationY),
    });
    const body = parts ? { ...place(collider), parts: parts.map(place) } : place(collider);
    this.bodies.set(object, body);
    return body;
  }

  private bodyOfSolid(solid: WorldSolid): Body {
    const known = this.bodies.get(solid);
    if (known) return known;
    const { id, kind, position, rotationY, size } = solid;
    const collider = resolveColliders({ body: standingBox(kind, size) })[0];
    const object = { instanceId: `world:${id}`, catalogId: kind, position, rotationY };
    const body = { object, solid: true, collider, ...boxOf(collider, position, rotationY) };
    this.bodies.set(solid, body);
    return body;
  }

  private kindOf({ catalogId, body }: SceneObject): ObjectBody {
    if (body) return body;
    const kind = this.kinds.get(catalogId) ?? bodyOfEntry(catalogId, this.content.objectById?.(catalogId) ?? {});
    this.kinds.set(catalogId, kind);
    return kind;
  }
}

/** Checks what a catalog says of a kind of object, and gives its body. */
export function bodyOfEntry(
  kind: string,
  { size, solid = true, colliders, boxes }: GameContextObjectEntry,
): ObjectBody {
  const label = `object "${kind}"`;
  if (colliders && (size || !colliders.body || colliders.hitboxes?.length))
    throw new TypeError(`The colliders of ${label} must be a body, with no hitboxes and no size beside it.`);
  if (boxes && (size || colliders))
    throw new TypeError(`The boxes of ${label} must have no size or colliders beside them.`);
  if (boxes) return { solid, ...bodyOfBoxes(`The boxes of ${label}`, boxes) };
  const box = standingBox(label, size ?? [1, 1, 1]);
  return { solid, collider: resolveColliders(colliders ?? { body: box }, `The colliders of ${label}`)[0] };
}

function bodyOfBoxes(label: string, boxes: readonly ModelBounds[]): Omit<ObjectBody, "solid"> {
  const resolve = (shape: ColliderDef["shape"], offset?: Vec3): ResolvedCollider =>
    resolveColliders({ body: { name: "body", shape, offset } }, label)[0];
  const parts = checkList(label, boxes, 1).map((box) => {
    const [min, max] = [checkPosition(label, box?.min), checkPosition(label, box?.max)];
    return resolve({ kind: "box", halfExtents: scale(subtract(max, min), 0.5) }, scale(add(min, max), 0.5));
  });
  const vertices = boxes.flatMap(({ min, max }) =>
    Array.from({ length: 24 }, (_, at) => (((at / 3) >> (at % 3)) & 1 ? max : min)[at % 3]),
  );
  const indices = boxes.flatMap((_, box) => Array.from(BOX_TRIANGLES, (corner) => 8 * box + Number(corner)));
  return { parts, collider: resolve({ kind: "trimesh", vertices, indices }) };
}

function standingBox(label: string, size: Vec3): EntityColliderSet["body"] {
  const [x, y, z] = [0, 1, 2].map((axis) => checkNumber(`The size of ${label}`, size[axis], 0) / 2);
  return { name: "body", shape: { kind: "box", halfExtents: [x, y, z] }, offset: [0, y, 0] };
}
