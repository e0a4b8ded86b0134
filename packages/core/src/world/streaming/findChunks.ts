import { chunkCoordAt, chunkKeyAt, chunkKeyOf } from "../../state/chunks.js";
import type { SceneEntity } from "../../state/sceneTypes.js";
import type { WorldState } from "../../state/worldState.js";
import type { ChunkContents } from "./chunkContents.js";
import { streamTables } from "./streamTables.js";
import { endsOf, groupsOf, tiesOf } from "./ties.js";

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
    far.get(key) ?? (far.set(key, { objects: [], entityIds: [], ties: [] }).get(key) as ChunkContents);
  for (const key of streamTables(state).loaded.keys()) if (!near.has(key)) contentsOf(key);
  for (const object of state.objects.list()) {
    const key = chunkKeyAt(object.position);
    if (!near.has(key)) contentsOf(key).objects.push(object);
  }
  const visitors = state.tables.get("visitors");
  const { entities } = state;
  const chunkOf = (id: string): string => chunkKeyAt(entities.positionAt(entities.slots.get(id) as number));
  // An avatar that was left behind must be there when its player returns.
  const mayGo = (id: string): boolean =>
    !near.has(chunkOf(id)) && !visitors?.has(id) && !stays(entities.view(entities.slots.get(id) as number));
  const ties = tiesOf(state).filter((tie) => endsOf(tie).every((id) => entities.slots.has(id)));
  // Entities that are joined go together, with the chunk of one of them, or not at all.
  const groups = groupsOf(ties);
  const homes = new Map<string, string | undefined>();
  for (const group of new Set(groups.values())) {
    const home = group.every(mayGo) ? chunkOf(group[0]) : undefined;
    for (const id of group) homes.set(id, home);
  }
  for (const id of entities.sorted()) {
    const home = homes.has(id) ? homes.get(id) : mayGo(id) && chunkOf(id);
    if (home) contentsOf(home).entityIds.push(id);
  }
  for (const tie of ties) {
    const home = homes.get(endsOf(tie)[0]);
    if (home) contentsOf(home).ties.push(tie);
  }
  return far;
}
