import type { EntityTable } from "./entityTable.js";

const INSERTION_LIMIT = 32;
/** Scratch space: the squared distance of each slot in the grid's `found`. */
const distances = new Float64Array(INSERTION_LIMIT);

/**
 * The ids within `radius` of a point, nearest first and then by id, so that the order depends on nothing but the
 * state. The entity in `skippedSlot` is left out.
 */
export function entitiesInRadius(
  entities: EntityTable,
  x: number,
  y: number,
  z: number,
  radius: number,
  skippedSlot: number,
): string[] {
  const candidates = entities.grid.search(x - radius, z - radius, x + radius, z + radius);
  const slots = entities.grid.found;
  const pose = entities.pose.data;
  const few = candidates <= INSERTION_LIMIT;
  const squared = few ? distances : new Float64Array(candidates);
  let count = 0;
  // All poses are read before any is sorted, so that their cache misses overlap.
  for (let i = 0; i < candidates; i++) {
    const slot = slots[i];
    const dx = pose[4 * slot] - x;
    const dy = pose[4 * slot + 1] - y;
    const dz = pose[4 * slot + 2] - z;
    const distance = dx * dx + dy * dy + dz * dz;
    squared[count] = distance;
    slots[count] = slot;
    count += +(distance <= radius * radius) & +(slot !== skippedSlot);
  }
  if (!few) return sortMany(entities, slots, squared, count);
  for (let i = 1; i < count; i++) {
    const slot = slots[i];
    const distance = squared[i];
    let at = i;
    for (; at > 0; at--) {
      const other = squared[at - 1];
      if (other < distance || (other === distance && entities.idAt(slots[at - 1]) < entities.idAt(slot))) break;
      squared[at] = other;
      slots[at] = slots[at - 1];
    }
    squared[at] = distance;
    slots[at] = slot;
  }
  const ids = new Array<string>(count);
  for (let i = 0; i < count; i++) ids[i] = entities.idAt(slots[i]);
  return ids;
}

function sortMany(entities: EntityTable, slots: Int32Array, squared: Float64Array, count: number): string[] {
  const idOf = (i: number): string => entities.idAt(slots[i]);
  return Array.from({ length: count }, (_, i) => i)
    .sort((a, b) => squared[a] - squared[b] || (idOf(a) < idOf(b) ? -1 : 1))
    .map(idOf);
}
