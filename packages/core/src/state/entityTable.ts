// Entities by slot. What changes often lives in number columns: pose (x, y, z, yaw), velocity, tilt (pitch, roll) and
// one column per stat. The rest is a shared Traits object. A despawned slot has no id; it keeps its traits until the
// despawn commits, and is then free.
//
// Setters trust their arguments, journal the write, and leave `journal.settle()` to the caller.

import { grown } from "../base/grown.js";
import { setOwn } from "../codec/plainValue.js";
import type { Pose } from "../math/pose.js";
import type { Vec3 } from "../math/vec3.js";
import { CELL_WIDTH } from "./cellLog.js";
import { Changed, type ChangeSet } from "./changeSet.js";
import { Column, FIRST_STAT, POSE } from "./column.js";
import { sameTraits, type Traits, TraitsPool } from "./entityTraits.js";
import type { CellOwner, Journal } from "./journal.js";
import type { SceneEntity, StatValue, StatValueMap } from "./sceneTypes.js";
import { SpatialGrid } from "./spatialGrid.js";

/** Keeps something that is derived from entities in step: it hears of every write, undo and load. */
export interface EntityFollower {
  /** An entity came, got other traits, or with `undefined` went. Throwing refuses the write. */
  recast(slot: number, id: string, traits: Traits | undefined): void;
  /** Its pose, velocity or tilt may have changed. */
  moved(slot: number): void;
}

/** The entities of one world. */
export class EntityTable implements CellOwner {
  readonly slots = new Map<string, number>();
  readonly ids: (string | undefined)[] = [];
  readonly traits: (Traits | undefined)[] = [];
  readonly pose = new Column(POSE, 4);
  readonly velocity = new Column(1, 3);
  readonly tilt = new Column(2, 2);
  readonly grid = new SpatialGrid();
  /** Every kind that it has held. */
  readonly kinds = new Set<string>();
  /** Hears of each slot that gets a new entity. */
  onAdd: ((slot: number) => void) | undefined;
  follower: EntityFollower | undefined;

  private readonly columns = [this.pose, this.velocity, this.tilt];
  private readonly pool = new TraitsPool();
  private readonly free: number[] = [];
  private readonly views = new Map<number, SceneEntity>();
  /** By slot: 1 while its entry in `views` is true to it. */
  private fresh = new Uint8Array(0);
  private lastMoved = 0;
  private movedAfter = new Int32Array(0);
  private sortedIds: readonly string[] | undefined;

  constructor(readonly journal: Journal) {
    journal.cellOwner = this;
  }

  /** An id's slot. The entity that was last moved, and the one that is likely to move next, need no hash lookup. */
  slotOf(id: string): number | undefined {
    const { ids, lastMoved } = this;
    if (ids.length === 0 || id === undefined) return undefined;
    if (ids[lastMoved] === id) return lastMoved;
    const guess = this.movedAfter[lastMoved];
    return ids[guess] === id ? guess : this.slots.get(id);
  }

  /**
   * Like `slotOf`, for an entity that is about to move. Games move the same entities in the same order tick after tick,
   * so remembering which came after which saves a lookup whose cache misses would cost more than the move.
   */
  slotToMove(id: string): number | undefined {
    const { ids, lastMoved, movedAfter } = this;
    if (ids.length === 0 || id === undefined) return undefined;
    const guess = movedAfter[lastMoved];
    // Unlike ===, Object.is does not read a string that is compared with itself.
    if (Object.is(ids[guess], id)) {
      this.lastMoved = guess;
      return guess;
    }
    const slot = this.slots.get(id);
    if (slot !== undefined && slot !== lastMoved) this.lastMoved = movedAfter[lastMoved] = slot;
    return slot;
  }

  /** Adds an entity at rest, with its stats at zero. */
  add(id: string, traits: Traits, x: number, y: number, z: number, yaw: number): number {
    const slot = this.free.at(-1) ?? this.ids.length;
    this.logTraits(slot, id, undefined);
    if (this.free.pop() !== undefined) {
      for (const { data, width } of this.columns) data.fill(0, slot * width, (slot + 1) * width);
    }
    this.fresh = grown(this.fresh, slot + 1);
    this.movedAfter = grown(this.movedAfter, slot + 1);
    const pose = this.pose.reserve(slot);
    pose[4 * slot] = x + 0;
    pose[4 * slot + 1] = y + 0;
    pose[4 * slot + 2] = z + 0;
    pose[4 * slot + 3] = yaw + 0;
    this.link(slot, id, this.pool.share(traits));
    this.onAdd?.(slot);
    return slot;
  }

  remove(slot: number): void {
    this.logTraits(slot, this.idAt(slot), this.traits[slot]);
    this.unlink(slot);
  }

  setTraits(slot: number, traits: Traits): void {
    if (sameTraits(this.traitsAt(slot), traits)) return;
    this.logTraits(slot, this.idAt(slot), this.traits[slot]);
    this.traits[slot] = this.pool.share(traits);
    this.kinds.add(traits.name);
    this.fresh[slot] = 0;
    this.follower?.recast(slot, this.idAt(slot), this.traits[slot]);
  }

  setPose(slot: number, x: number, y: number, z: number, yaw: number): void {
    const pose = this.pose.data;
    const at = 4 * slot;
    if (pose[at] === x && pose[at + 1] === y && pose[at + 2] === z && pose[at + 3] === yaw) return;
    const entry = this.journal.logCell(POSE, slot);
    const { values } = this.journal.cells;
    values[entry] = pose[at];
    values[entry + 1] = pose[at + 1];
    values[entry + 2] = pose[at + 2];
    values[entry + 3] = pose[at + 3];
    // Adding zero turns -0 into 0, which every store and codec keeps.
    pose[at] = x + 0;
    pose[at + 1] = y + 0;
    pose[at + 2] = z + 0;
    pose[at + 3] = yaw + 0;
    this.fresh[slot] = 0;
    this.grid.move(slot, x, z);
    this.follower?.moved(slot);
  }

  setVelocity(slot: number, x: number, y: number, z: number): void {
    const { velocity } = this;
    if (velocity.read(slot, 0) === x && velocity.read(slot, 1) === y && velocity.read(slot, 2) === z) return;
    const data = this.openCell(velocity, slot);
    data[3 * slot] = x + 0;
    data[3 * slot + 1] = y + 0;
    data[3 * slot + 2] = z + 0;
    this.fresh[slot] = 0;
    this.follower?.moved(slot);
  }

  setTilt(slot: number, pitch: number, roll: number): void {
    if (this.tilt.read(slot, 0) === pitch && this.tilt.read(slot, 1) === roll) return;
    const data = this.openCell(this.tilt, slot);
    data[2 * slot] = pitch + 0;
    data[2 * slot + 1] = roll + 0;
    this.fresh[slot] = 0;
    this.follower?.moved(slot);
  }

  setStat(slot: number, index: number, value: number): void {
    if (this.stat(slot, index) === value) return;
    while (this.columns.length <= FIRST_STAT + index) this.columns.push(new Column(this.columns.length, 1));
    this.openCell(this.columns[FIRST_STAT + index], slot)[slot] = value + 0;
  }

  stat(slot: number, index: number): number {
    return FIRST_STAT + index < this.columns.length ? this.columns[FIRST_STAT + index].read(slot, 0) : 0;
  }

  idAt(slot: number): string {
    return this.ids[slot] as string;
  }

  traitsAt(slot: number): Traits {
    return this.traits[slot] as Traits;
  }

  positionAt(slot: number): Vec3 {
    const pose = this.pose.data;
    return [pose[4 * slot], pose[4 * slot + 1], pose[4 * slot + 2]];
  }

  poseAt(slot: number): [x: number, y: number, z: number, rotationY: number] {
    const pose = this.pose.data;
    return [pose[4 * slot], pose[4 * slot + 1], pose[4 * slot + 2], pose[4 * slot + 3]];
  }

  /** The ids in order. The array is frozen, and stays the same until an entity comes or goes. */
  sorted(): readonly string[] {
    this.sortedIds ??= Object.freeze([...this.slots.keys()].sort());
    return this.sortedIds;
  }

  /** The entity as game code sees it. The object is kept until the entity changes. */
  view(slot: number): SceneEntity {
    if (this.fresh[slot] === 0) {
      this.views.set(slot, this.read(slot));
      this.fresh[slot] = 1;
    }
    return this.views.get(slot) as SceneEntity;
  }

  /** Like `view`, but keeps nothing, for passes over the whole world. */
  read(slot: number): SceneEntity {
    const { name, role, movement, hidden, meta, body } = this.traitsAt(slot);
    const { velocity, tilt } = this;
    return Object.freeze({
      id: this.idAt(slot),
      name,
      position: Object.freeze(this.positionAt(slot)),
      rotationX: tilt.read(slot, 0),
      rotationY: this.pose.data[4 * slot + 3],
      rotationZ: tilt.read(slot, 1),
      velocity: Object.freeze([velocity.read(slot, 0), velocity.read(slot, 1), velocity.read(slot, 2)] as const),
      role,
      movement,
      hidden,
      meta,
      ...(body !== undefined && { body }),
    });
  }

  readStats(slot: number): StatValueMap | undefined {
    const { stats } = this.traitsAt(slot);
    if (stats.length === 0) return undefined;
    const values: Record<string, StatValue> = {};
    for (const [index, { id, max, min }] of stats.entries()) {
      setOwn(values, id, { current: this.stat(slot, index), max, min });
    }
    return values;
  }

  /** A pose with its tilt. */
  transformAt(slot: number): Required<Pose> {
    const {
      tilt,
      pose: { data },
    } = this;
    const at = 4 * slot;
    return [data[at], data[at + 1], data[at + 2], data[at + 3], tilt.read(slot, 0), tilt.read(slot, 1)];
  }

  undoCell(entry: number): void {
    const { places, values } = this.journal.cells;
    const { id, data, width } = this.columns[places[2 * entry]];
    const slot = places[2 * entry + 1];
    for (let field = 0; field < width; field++) data[slot * width + field] = values[CELL_WIDTH * entry + field];
    this.fresh[slot] = 0;
    this.follower?.moved(slot);
    if (id === POSE && this.ids[slot] !== undefined) this.grid.move(slot, data[4 * slot], data[4 * slot + 2]);
  }

  commitCells(reader: ChangeSet): void {
    reader.reserve(this.ids.length);
    reader.markCells(this.journal.cells);
  }

  private openCell(column: Column, slot: number): Float64Array {
    const entry = this.journal.logCell(column.id, slot);
    const { values } = this.journal.cells;
    const data = column.reserve(slot);
    for (let field = 0; field < column.width; field++) values[entry + field] = data[slot * column.width + field];
    return data;
  }

  private logTraits(slot: number, id: string, before: Traits | undefined): void {
    this.journal.log({
      undo: () => {
        if (this.ids[slot] !== undefined) this.unlink(slot);
        if (before) this.link(slot, id, before);
        else this.release(slot);
      },
      commit: (readers) => {
        for (const reader of readers) {
          reader.mark(slot, Changed.traits);
          if (!reader.entities.has(id)) reader.entities.set(id, before);
        }
        if (this.ids[slot] === undefined && this.traits[slot] !== undefined) this.release(slot);
      },
    });
  }

  private link(slot: number, id: string, traits: Traits): void {
    this.slots.set(id, slot);
    this.ids[slot] = id;
    this.traits[slot] = traits;
    this.kinds.add(traits.name);
    this.grid.insert(slot, this.pose.data[4 * slot], this.pose.data[4 * slot + 2]);
    this.sortedIds = undefined;
    this.follower?.recast(slot, id, traits);
  }

  private unlink(slot: number): void {
    this.follower?.recast(slot, this.idAt(slot), undefined);
    this.slots.delete(this.idAt(slot));
    this.ids[slot] = undefined;
    this.views.delete(slot);
    this.fresh[slot] = 0;
    this.grid.remove(slot);
    this.sortedIds = undefined;
  }

  private release(slot: number): void {
    this.traits[slot] = undefined;
    this.free.push(slot);
  }
}
