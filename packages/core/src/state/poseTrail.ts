// Where entities were in the last few ticks. The journal already holds the pose that each write replaced, so the trail
// is those entries, kept for a while: it takes over their memory, and nothing is spent on what stands still.

import type { Pose } from "../math/pose.js";
import { CellLog } from "./cellLog.js";
import type { EntityTable } from "./entityTable.js";
import { eachPoseIn, logPose } from "./formerPoses.js";
import type { Journal } from "./journal.js";

/** What was committed between the ends of two steps. */
interface Leg {
  readonly cells: CellLog;
  /** Slots that got a new entity, whose older entries are of another. */
  readonly births: number[];
  /** The real seconds of the step that ended it. */
  seconds: number;
}

/** A trail by entity id. Its legs go from the oldest to the open one, each with the poses that it started from. */
export interface PoseTrailState {
  readonly seconds: number;
  readonly legs: readonly { readonly seconds: number; readonly poses: readonly (readonly [string, Pose])[] }[];
}

/** Steps of no length, in a world without a fixed rate, would otherwise pile up. */
const MAX_LEGS = 5000;
/** A world that is written to but never stepped forgets its trail at this many entries. */
const MAX_OPEN_ENTRIES = 1 << 20;

/** A bounded history of poses. */
export class PoseTrail {
  /** Oldest first. */
  private legs: Leg[] = [];
  /** What has been committed since the last step. Undefined until the first, so that a boot leaves no trail. */
  private open: Leg | undefined;
  private seconds = 0;

  constructor(
    private readonly journal: Journal,
    private readonly entities: EntityTable,
    private readonly keptSeconds: number,
  ) {
    if (keptSeconds === 0) return;
    entities.onAdd = (slot) => this.open?.births.push(slot);
    journal.onCommit = (cells) => {
      this.open?.cells.take(cells);
      if (this.open && this.open.cells.length + this.open.births.length > MAX_OPEN_ENTRIES) this.clear();
    };
  }

  /** Call once a step has committed. */
  endStep(seconds: number): void {
    if (this.open) {
      this.open.seconds = seconds;
      this.seconds += seconds;
      this.legs.push(this.open);
    }
    let spare: Leg | undefined;
    while (
      this.legs.length > MAX_LEGS ||
      this.seconds - (this.legs[0]?.seconds ?? Infinity) >= this.keptSeconds - 1e-9
    ) {
      spare = this.legs.shift() as Leg;
      this.seconds -= spare.seconds;
    }
    spare?.cells.recycle(this.open?.cells.length ?? 0);
    this.open = { cells: spare?.cells ?? new CellLog(), births: [], seconds: 0 };
  }

  /** Forgets the past, as when the world has jumped to another. */
  clear(): void {
    this.legs = [];
    this.open = undefined;
    this.seconds = 0;
  }

  /** Leaves out what `posesAt` would never give: the poses of entities that are gone. */
  snapshot(): PoseTrailState {
    const reborn = new Set<number>();
    const legs = (this.open ? [...this.legs, this.open] : []).reverse().map(({ cells, births, seconds }) => {
      const poses = new Map<string, Pose>();
      for (const slot of births) reborn.add(slot);
      eachPoseIn(cells, (slot, x, y, z, yaw) => {
        const id = this.entities.ids[slot];
        if (id !== undefined && !reborn.has(slot)) poses.set(id, [x, y, z, yaw]);
      });
      return { seconds, poses: [...poses] };
    });
    return { seconds: this.seconds, legs: legs.reverse() };
  }

  restore(state: PoseTrailState): void {
    this.legs = state.legs.map(({ seconds, poses }) => {
      const cells = new CellLog();
      for (const [id, pose] of poses) logPose(cells, this.entities.slots.get(id) as number, pose);
      return { cells, births: [], seconds };
    });
    this.open = this.legs.pop();
    this.seconds = state.seconds;
  }

  /**
   * By slot, the poses at the end of the step `stepsAgo` before the last, or of the oldest that is kept. An entity that
   * has not moved since is left out, and one that came later is given where it began.
   */
  posesAt(stepsAgo: number): Map<number, Pose> {
    const poses = new Map<number, Pose>();
    if (!this.open) return poses;
    const reborn = new Set<number>();
    const visit = (slot: number, x: number, y: number, z: number, yaw: number): void => {
      if (!reborn.has(slot) && this.entities.ids[slot] !== undefined) poses.set(slot, [x, y, z, yaw]);
    };
    const legs = [...this.legs.slice(Math.max(0, this.legs.length - stepsAgo)), this.open].reverse();
    for (const slot of this.open.births) reborn.add(slot);
    eachPoseIn(this.journal.cells, visit);
    for (const { cells, births } of legs) {
      for (const slot of births) reborn.add(slot);
      eachPoseIn(cells, visit);
    }
    return poses;
  }
}
