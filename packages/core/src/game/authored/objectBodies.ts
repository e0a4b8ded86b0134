import { freezeValue } from "../../codec/plainValue.js";
import { scale as scaled } from "../../math/vec3.js";
import { bodyOfEntry } from "../../movement/solids.js";
import type { AssetCatalog } from "../../present/assetCatalog.js";
import { dimsOfBounds, objectEntryFromDims } from "../../present/assets/modelDims.js";
import type { ColliderDef } from "../../state/colliderTypes.js";
import type { GameContextContent, GameContextObjectEntry } from "../../state/content.js";
import type { ObjectBody, SceneObject } from "../../state/sceneTypes.js";
import type { SceneAsset } from "../scene/editorDocument.js";

type ObjectById = NonNullable<GameContextContent["objectById"]>;

/** A game's `objectById`, with the box around a kind's model where that gives no size and no colliders. */
export function withMeasuredBodies(
  own: ObjectById | undefined,
  catalog: AssetCatalog | undefined,
  authored: readonly SceneAsset[],
): ObjectById {
  const byId = new Map(authored.map((asset) => [asset.id, asset]));
  return (catalogId) => {
    const entry = own?.(catalogId);
    const { bounds, solid } = byId.get(catalogId) ?? {};
    const isSized = entry?.size || entry?.colliders;
    const dims = isSized ? undefined : (catalog?.resolve(catalogId)?.dims ?? (bounds && dimsOfBounds(bounds)));
    if (!dims && solid === undefined) return entry;
    return { ...entry, ...(dims && objectEntryFromDims(dims)), solid: entry?.solid ?? solid };
  };
}

/** Gives objects their bodies. Those of one kind and scale share one. */
export function createEmbodier(objectById: ObjectById): (object: SceneObject) => SceneObject {
  const bodies = new Map<string, ObjectBody>();
  return (object) => {
    const { catalogId, scale = 1 } = object;
    const key = `${scale} ${catalogId}`;
    const body = bodies.get(key) ?? scaledBody(catalogId, objectById(catalogId) ?? {}, scale);
    bodies.set(key, body);
    return Object.freeze({ ...object, body });
  };
}

function scaledBody(kind: string, entry: GameContextObjectEntry, by: number): ObjectBody {
  const { solid, collider } = bodyOfEntry(kind, entry);
  const body = { name: collider.name, shape: scaledShape(collider.shape, by), offset: scaled(collider.offset, by) };
  return freezeValue(bodyOfEntry(kind, { solid, colliders: { body } }), `The body of object "${kind}"`);
}

function scaledShape(shape: ColliderDef["shape"], by: number): ColliderDef["shape"] {
  const each = (numbers: readonly number[]): number[] => Array.from(numbers, (number) => number * by);
  switch (shape.kind) {
    case "box":
      return { ...shape, halfExtents: scaled(shape.halfExtents, by) };
    case "sphere":
      return { ...shape, radius: shape.radius * by };
    case "capsule":
      return { ...shape, radius: shape.radius * by, halfHeight: shape.halfHeight * by };
    case "convex":
      return { ...shape, points: each(shape.points) };
    case "trimesh":
      return { ...shape, vertices: each(shape.vertices), indices: [...shape.indices] };
  }
}
