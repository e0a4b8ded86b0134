import { valuesEqual } from "../../codec/plainValue.js";
import { checkObject } from "../../state/objectStore.js";
import type { SceneObject } from "../../state/sceneTypes.js";
import type { WorldState } from "../../state/worldState.js";
import { freeId, packEntity, unpackEntity } from "./packEntities.js";
import type { PackedChunk } from "./streamTables.js";

/** What is in the world, in one chunk. */
export interface ChunkContents {
  readonly objects: SceneObject[];
  readonly entityIds: string[];
}

/** A chunk that is as it was generated, and has had no entities spawned. */
export const UNTOUCHED: PackedChunk = { populated: false, removed: [], objects: [], entities: [] };

/** Takes things out of the world, and adds them to a packed chunk, but for those that are as they were `generated`. */
export function pack(
  state: WorldState,
  into: PackedChunk,
  contents: ChunkContents,
  generated: readonly SceneObject[],
): PackedChunk | null {
  const intact = new Set(
    generated.filter((object) => valuesEqual(object, state.objects.get(object.instanceId))).map(idOf),
  );
  const packed: PackedChunk = {
    populated: into.populated,
    removed: [...into.removed, ...generated.map(idOf).filter((id) => !intact.has(id))],
    objects: [...into.objects, ...contents.objects.filter((object) => !intact.has(idOf(object)))],
    entities: [...into.entities, ...contents.entityIds.map((id) => packEntity(state, id))],
  };
  for (const object of contents.objects) state.objects.delete(idOf(object));
  return valuesEqual(packed, UNTOUCHED) ? null : packed;
}

/** Puts a chunk in the world. */
export function unpack(state: WorldState, packed: PackedChunk, generated: readonly SceneObject[]): void {
  const removed = new Set(packed.removed);
  for (const object of [...generated.filter((each) => !removed.has(idOf(each))), ...packed.objects]) {
    const instanceId = freeId(state, "object", idOf(object), (id) => state.objects.has(id));
    state.objects.put(instanceId, checkObject({ ...object, instanceId }));
  }
  for (const entity of packed.entities) unpackEntity(state, entity);
}

function idOf(object: SceneObject): string {
  return object.instanceId;
}
