import { valuesEqual } from "../../codec/plainValue.js";
import { checkObject } from "../../state/objectStore.js";
import type { SceneObject } from "../../state/sceneTypes.js";
import type { WorldState } from "../../state/worldState.js";
import { type StoredThings, versionOf } from "./migrateChunk.js";
import { freeId, packEntity, unpackEntity } from "./packEntities.js";
import type { PackedChunk, PackedTie } from "./streamTables.js";
import { unpackTie } from "./ties.js";

/** What is in the world, in one chunk. */
export interface ChunkContents {
  readonly objects: SceneObject[];
  readonly entityIds: string[];
  readonly ties: PackedTie[];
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
  const ties = [...(into.ties ?? []), ...contents.ties];
  const packed: PackedChunk = {
    populated: into.populated,
    removed: [...into.removed, ...generated.map(idOf).filter((id) => !intact.has(id))],
    objects: [...into.objects, ...contents.objects.filter((object) => !intact.has(idOf(object)))],
    entities: [...into.entities, ...contents.entityIds.map((id) => packEntity(state, id))],
    ...(ties.length > 0 && { ties }),
  };
  for (const object of contents.objects) state.objects.delete(idOf(object));
  const version = versionOf(state);
  if (version > 1 && packed.objects.length + packed.entities.length > 0) return { ...packed, version };
  return valuesEqual(packed, UNTOUCHED) ? null : packed;
}

/** Puts a chunk in the world, and gives what it had stored. */
export function unpack(state: WorldState, packed: PackedChunk, generated: readonly SceneObject[]): StoredThings {
  const removed = new Set(packed.removed);
  const put = (object: SceneObject): string => {
    const instanceId = freeId(state, "object", idOf(object), (id) => state.objects.has(id));
    state.objects.put(instanceId, checkObject({ ...object, instanceId }));
    return instanceId;
  };
  for (const object of generated) if (!removed.has(idOf(object))) put(object);
  const objectIds = packed.objects.map(put);
  const entityIds = packed.entities.map((each) => unpackEntity(state, each));
  const ids = new Map(packed.entities.map(({ entity }, at) => [entity.id, entityIds[at]]));
  for (const tie of packed.ties ?? []) unpackTie(state, tie, ids);
  return { objectIds, entityIds };
}

function idOf(object: SceneObject): string {
  return object.instanceId;
}
