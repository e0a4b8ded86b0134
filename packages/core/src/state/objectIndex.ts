import type { SceneObject } from "./sceneTypes.js";
import { SpatialGrid } from "./spatialGrid.js";

/** Finds objects by where they stand. */
export class ObjectIndex {
  private readonly grid = new SpatialGrid();
  private readonly slots = new Map<string, number>();
  private readonly bySlot: (SceneObject | undefined)[] = [];
  private readonly free: number[] = [];

  /** Files an object under its id, or with `undefined` drops what is there. */
  set(id: string, object: SceneObject | undefined): void {
    const former = this.slots.get(id);
    if (former !== undefined) {
      this.grid.remove(former);
      this.slots.delete(id);
      this.bySlot[former] = undefined;
      this.free.push(former);
    }
    if (object === undefined) return;
    const slot = this.free.pop() ?? this.bySlot.length;
    this.slots.set(id, slot);
    this.bySlot[slot] = object;
    this.grid.insert(slot, object.position[0], object.position[2]);
  }

  /** The objects whose position is in a rectangle, edges included, in no set order. */
  within(minX: number, minZ: number, maxX: number, maxZ: number): SceneObject[] {
    const objects: SceneObject[] = [];
    if (this.slots.size === 0) return objects;
    for (let i = this.grid.search(minX, minZ, maxX, maxZ) - 1; i >= 0; i--) {
      const object = this.bySlot[this.grid.found[i]] as SceneObject;
      const x = object.position[0];
      const z = object.position[2];
      if (x >= minX && x <= maxX && z >= minZ && z <= maxZ) objects.push(object);
    }
    return objects;
  }
}

/** Orders objects by their ids. */
export function byInstanceId(a: SceneObject, b: SceneObject): number {
  return a.instanceId < b.instanceId ? -1 : 1;
}
