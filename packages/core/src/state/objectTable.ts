import type { Journal } from "./journal.js";
import type { SceneObject } from "./sceneTypes.js";
import { SpatialGrid } from "./spatialGrid.js";
import { Table } from "./table.js";

/** The placed objects of one world, by instance id, with a spatial index. */
export class ObjectTable extends Table<SceneObject> {
  /** Every catalog id that has stood in this table. */
  readonly kinds = new Set<string>();
  private readonly grid = new SpatialGrid();
  private readonly slots = new Map<string, number>();
  private readonly bySlot: (SceneObject | undefined)[] = [];
  private readonly free: number[] = [];
  private sorted: readonly SceneObject[] | undefined;

  constructor(journal: Journal) {
    super(journal, { name: "objects", visibility: "near" });
  }

  /** The objects in the order of their ids. The array is frozen, and stays the same until one of them changes. */
  list(): readonly SceneObject[] {
    this.sorted ??= Object.freeze(this.keys().map((key) => this.get(key) as SceneObject));
    return this.sorted;
  }

  /** The objects whose position is in a rectangle, edges included, in the order of their ids. */
  within(minX: number, minZ: number, maxX: number, maxZ: number): SceneObject[] {
    const objects: SceneObject[] = [];
    if (this.size === 0) return objects;
    for (let i = this.grid.search(minX, minZ, maxX, maxZ) - 1; i >= 0; i--) {
      const object = this.bySlot[this.grid.found[i]] as SceneObject;
      const x = object.position[0];
      const z = object.position[2];
      if (x >= minX && x <= maxX && z >= minZ && z <= maxZ) objects.push(object);
    }
    return objects.sort((a, b) => (a.instanceId < b.instanceId ? -1 : 1));
  }

  override onAssign(key: string, object: SceneObject | undefined): void {
    this.sorted = undefined;
    const former = this.slots.get(key);
    if (former !== undefined) {
      this.grid.remove(former);
      this.slots.delete(key);
      this.bySlot[former] = undefined;
      this.free.push(former);
    }
    if (object === undefined) return;
    const slot = this.free.pop() ?? this.bySlot.length;
    this.slots.set(key, slot);
    this.bySlot[slot] = object;
    this.grid.insert(slot, object.position[0], object.position[2]);
    this.kinds.add(object.catalogId);
  }
}
