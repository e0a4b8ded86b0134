import { checkFlag, checkList, checkNumber, checkOptions, checkString } from "../../base/checkOptions.js";
import { getOwn } from "../../codec/plainValue.js";
import { seededStreams } from "../../math/rng.js";
import type { Vec3 } from "../../math/vec3.js";
import { checkPosition } from "../../state/checkPosition.js";
import { checkObject } from "../../state/objectStore.js";
import type { SceneObject } from "../../state/sceneTypes.js";
import type { WorldFeature } from "../../world/worldFeature.js";
import type { EditorDocument } from "../scene/editorDocument.js";
import type { SceneKindObject, SceneMarker } from "../scene/sceneItems.js";
import type { ResolvedSceneObject, SceneKindResolver, SceneKindResult } from "./authoredTypes.js";
import { forItem, sceneWorld } from "./sceneWorld.js";

/** A document on a game's ground. Every world of that game shares it. */
export interface ResolvedScene {
  readonly document: EditorDocument;
  readonly world: WorldFeature;
  /** They have no bodies yet, as those depend on a world's content. */
  readonly objects: readonly SceneObject[];
  readonly markers: readonly SceneMarker[];
}

const OBJECT_FIELDS = ["key", "catalogId", "position", "rotationY", "scale", "grounded", "state"];

/** Makes the ground, runs the resolvers, and stands on that ground what is `grounded`. */
export function resolveScene(
  document: EditorDocument,
  kinds: Readonly<Record<string, SceneKindResolver>>,
  given: WorldFeature,
): ResolvedScene {
  const ground = sceneWorld(given, document);
  const items: SceneKindObject[] = [...document.markers.map(standOn(ground)), ...document.volumes, ...document.paths];
  const results = items.flatMap((item) => {
    const resolve = getOwn(kinds, item.kind);
    if (!resolve) return [];
    const sampleHeight = (x: number, z: number): number => ground.groundHeightAt(x, z);
    const rng = seededStreams("scene")(item.id);
    return { item, ...forItem(item, () => checkResult(resolve(item, { document, sampleHeight, rng }))) };
  });
  const parts = results.flatMap((result) => result.parts);
  const world = parts.length > 0 ? sceneWorld(given, document, parts) : ground;
  const objects = document.objects.map((item) => objectOf(item.id, { ...item, state: item.meta }, world));
  const ids = new Set(document.objects.map(({ id }) => id));
  for (const result of results) {
    forItem(result.item, () => {
      for (const [index, object] of result.objects.entries()) {
        checkOptions(`objects[${index}]`, object, OBJECT_FIELDS);
        const id = `${result.item.id}#${checkString(`objects[${index}].key`, object.key ?? `${index}`)}`;
        if (ids.has(id)) throw new Error(`Two objects have the id ${JSON.stringify(id)}.`);
        ids.add(id);
        objects.push(objectOf(id, object, world));
      }
    });
  }
  return { document, world, objects, markers: Object.freeze(document.markers.map(standOn(world))) };
}

function checkResult(result: SceneKindResult): Required<SceneKindResult> {
  checkOptions("What its resolver gives", result, ["objects", "parts"]);
  return { objects: checkList("objects", result.objects ?? []), parts: checkList("parts", result.parts ?? []) };
}

function objectOf(instanceId: string, item: ResolvedSceneObject, world: WorldFeature): SceneObject {
  const { catalogId, rotationY = 0, scale = 1, state } = item;
  const label = `object ${JSON.stringify(instanceId)}`;
  const isGrounded = checkFlag(`grounded of ${label}`, item.grounded);
  const position = isGrounded ? overGround(world, checkPosition(label, item.position)) : item.position;
  const object = checkObject({ instanceId, catalogId, position, rotationY, state });
  return scale === 1 ? object : { ...object, scale: checkNumber(`The scale of ${label}`, scale, 1e-6) };
}

function standOn(world: WorldFeature): (marker: SceneMarker) => SceneMarker {
  return ({ grounded, ...marker }) =>
    Object.freeze(grounded ? { ...marker, position: overGround(world, marker.position) } : marker);
}

function overGround(world: WorldFeature, [x, y, z]: Vec3): Vec3 {
  return Object.freeze([x, y + world.groundHeightAt(x, z), z] as const);
}
