import { chunkCoordAt, chunkKeyAt, chunkKeyOf } from "../../state/chunks.js";
import type { SceneEntity } from "../../state/sceneTypes.js";
import type { WorldState } from "../../state/worldState.js";
import type { ChunkContents } from "./chunkContents.js";
import { streamTables } from "./streamTables.js";

/** The chunks within some rings of any of some entities, each with the ring that it is in for the nearest. */
export function chunksNear({ entities }: WorldState, ids: readonly string[], rings: number): Map<string, number> {
  const near = new Map<string, number>();
  for (const id of ids) {
    const slot = entities.slots.get(id);
    const middle = slot === undefined ? undefined : chunkCoordAt(entities.positionAt(slot));
    if (!middle || near.get(chunkKeyOf(middle)) === 0) continue;
    for (let x = -rings; x <= rings; x++) {
      for (let z = -rings; z <= rings; z++) {
        const key = chunkKeyOf({ cx: middle.cx + x, cz: middle.cz + z });
        near.set(key, Math.min(near.get(key) ?? rings, Math.max(Math.abs(x), Math.abs(z))));
      }
    }
  }
  return near;
}

/** What is in each chunk that is not near, whether that is loaded or things have strayed into it. */
export function farContents(
  state: WorldState,
  near: ReadonlyMap<string, number>,
  stays: (entity: SceneEntity) => boolean,
): Map<string, ChunkContents> {
  const far = new Map<string, ChunkContents>();
  const contentsOf = (key: string): ChunkContents =>
    far.get(key) ?? (far.set(key, { objects: [], entityIds: [] }).get(key) as ChunkContents);
  for (const key of streamTables(state).loaded.keys()) if (!near.has(key)) contentsOf(key);
  for (const object of state.objects.list()) {
    const key = chunkKeyAt(object.position);
    if (!near.has(key)) contentsOf(key).objects.push(object);
  }
  const visitors = state.tables.get("visitors");
  for (const id of state.entities.sorted()) {
    const slot = state.entities.slots.get(id) as number;
    const key = chunkKeyAt(state.entities.positionAt(slot));
    // An avatar that was left behind must be there when its player returns.
    if (!near.has(key) && !visitors?.has(id) && !stays(state.entities.view(slot))) contentsOf(key).entityIds.push(id);
  }
  return far;
}
