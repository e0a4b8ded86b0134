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

/** A game's `objectById`, with the boxes of a kind's asset, or the box around it, where that gives no body. */
export function withMeasuredBodies(
  own: ObjectById | undefined,
  catalog: AssetCatalog | undefined,
  authored: readonly SceneAsset[],
): ObjectById {
  const byId = new Map(authored.map((asset) => [asset.id, asset]));
  return (catalogId) => {
    const entry = own?.(catalogId);
    const [ref, asset] = [catalog?.resolve(catalogId), byId.get(catalogId)];
    const boxes = ref?.boxes ?? asset?.boxes;
    const dims = ref?.dims ?? (asset?.bounds && dimsOfBounds(asset.bounds));
    const isSized = entry?.size || entry?.colliders || entry?.boxes;
    const body = isSized ? undefined : boxes ? { boxes } : dims && objectEntryFromDims(dims);
    if (!body && asset?.solid === undefined) return entry;
    return { ...entry, ...body, solid: entry?.solid ?? asset?.solid };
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
  const boxes = entry.boxes?.map(({ min, max }) => ({ min: scaled(min, by), max: scaled(max, by) }));
  return freezeValue(
    bodyOfEntry(kind, boxes ? { solid, boxes } : { solid, colliders: { body } }),
    `The body of object "${kind}"`,
  );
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
