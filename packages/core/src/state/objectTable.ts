import type { Journal } from "./journal.js";
import { byInstanceId, ObjectIndex } from "./objectIndex.js";
import type { SceneObject } from "./sceneTypes.js";
import { Table } from "./table.js";

/** The placed objects of one world, by instance id, with a spatial index. */
export class ObjectTable extends Table<SceneObject> {
  /** Further indexes to keep in step. One that throws refuses the object. */
  readonly followers: Pick<ObjectIndex, "set">[] = [];
  /** Lays down the objects that are there from the start. It is called once, when the first followers are listening. */
  fill?(): void;
  private readonly index = new ObjectIndex();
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
    return this.index.within(minX, minZ, maxX, maxZ).sort(byInstanceId);
  }

  override onAssign(key: string, object: SceneObject | undefined): void {
    this.sorted = undefined;
    this.index.set(key, object);
    for (const follower of this.followers) follower.set(key, object);
  }
}
