import { requireSync } from "../base/errors.js";
import type { Sight } from "../input/inputFrame.js";
import { lerpPose, type Pose, poseDistance } from "../math/pose.js";
import type { Vec3 } from "../math/vec3.js";
import type { Journal } from "../state/journal.js";
import { PoseTrail, type PoseTrailState } from "../state/poseTrail.js";
import type { WorldState } from "../state/worldState.js";
import type { Clock } from "./clock.js";

/** How far back a host looks unless its game says otherwise, in milliseconds. */
export const DEFAULT_REWIND_MS = 1000;

/** How far a rewinder goes along with a client. */
export interface RewinderOptions {
  readonly rewindMs: number;
  readonly snapDistance: number;
  /** Gives the point nearest to a claimed one at which a client could have predicted the body in a slot. */
  reachToward(slot: number, claimed: Vec3): Vec3;
}

/** What a rewinder knows of the past, as plain data. */
export interface RewinderState {
  readonly lastTick: number;
  readonly trail: PoseTrailState;
}

/** Runs the query of `sim.asSeen`, which may neither write nor wait. */
export function askAsSeen<T>(journal: Journal, query: () => T): T {
  const answer = journal.reading("sim.asSeen", query);
  requireSync(answer);
  return answer;
}

/** Lag compensation: answers questions about the world as a command's sender saw it. */
export class Rewinder {
  readonly trail: PoseTrail;
  private sender: { readonly userId: string; readonly sight: Sight } | undefined;
  private lastTick = 0;

  constructor(
    private readonly state: WorldState,
    private readonly clock: Clock,
    private readonly options: RewinderOptions,
  ) {
    this.trail = new PoseTrail(state.journal, state.entities, options.rewindMs / 1000);
  }

  endStep(seconds: number): void {
    this.lastTick = this.clock.read().tick;
    this.trail.endStep(seconds);
  }

  snapshot(): RewinderState {
    return { lastTick: this.lastTick, trail: this.trail.snapshot() };
  }

  /** The world must hold the entities that it had at the snapshot. */
  restore({ lastTick, trail }: RewinderState): void {
    this.lastTick = lastTick;
    this.trail.restore(trail);
  }

  /** Runs a command of one who says what they saw. */
  withSight<T>(userId: string, sight: Sight | undefined, work: () => T): T {
    const outer = this.sender;
    this.sender = sight && this.options.rewindMs > 0 ? { userId, sight } : undefined;
    try {
      return work();
    } finally {
      this.sender = outer;
    }
  }

  /** Puts entities where the sender saw them, runs a query that cannot write, and puts them back. */
  asSeen<T>(query: () => T): T {
    const { journal, entities } = this.state;
    const ask = (): T => askAsSeen(journal, query);
    const { sender } = this;
    if (!sender || journal.readOnly) return ask();
    const poses = this.posesAt(sender.sight.tick);
    const own = entities.slots.get(this.state.bodyOf(sender.userId));
    const { from } = sender.sight;
    if (own !== undefined && from) poses.set(own, [...this.options.reachToward(own, from), entities.poseAt(own)[3]]);
    else if (own !== undefined) poses.delete(own);
    const look = (): T => {
      for (const [slot, [x, y, z, yaw]] of poses) entities.setPose(slot, x, y, z, yaw);
      return ask();
    };
    return journal.transact(look, () => true);
  }

  /** By slot, where entities were at a moment between two ticks, or at the nearest that is kept. Unmoved ones are left out. */
  posesAt(tick: number): Map<number, Pose> {
    const stepsAgo = Math.max(0, this.lastTick - tick);
    const poses = this.trail.posesAt(Math.ceil(stepsAgo));
    const share = Math.ceil(stepsAgo) - stepsAgo;
    if (share === 0) return poses;
    const later = this.trail.posesAt(Math.floor(stepsAgo));
    for (const [slot, from] of poses) {
      const to = later.get(slot) ?? this.state.entities.poseAt(slot);
      if (poseDistance(from, to) <= this.options.snapDistance) lerpPose(from, to, share, from);
    }
    return poses;
  }
}
