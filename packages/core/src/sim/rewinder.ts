import { requireSync } from "../base/errors.js";
import type { Sight } from "../input/inputFrame.js";
import { lerpPose, type Pose, poseDistance } from "../math/pose.js";
import { clamp } from "../math/scalar.js";
import { isPosition } from "../state/checkPosition.js";
import { PoseTrail, type PoseTrailState } from "../state/poseTrail.js";
import type { WorldState } from "../state/worldState.js";
import type { Clock } from "./clock.js";

/** How far back a host looks unless its game says otherwise, in milliseconds. */
export const DEFAULT_REWIND_MS = 1000;
/** A sender's own body is carried forward by at most this many game seconds, to where they had predicted it. */
const MAX_LEAD_SECONDS = 0.2;

/** What a rewinder knows of the past, as plain data. */
export interface RewinderState {
  readonly lastTick: number;
  readonly trail: PoseTrailState;
}

/** Lag compensation: answers questions about the world as a command's sender saw it. */
export class Rewinder {
  readonly trail: PoseTrail;
  private sender: { readonly userId: string; readonly sight: Sight } | undefined;
  private lastTick = 0;

  constructor(
    private readonly state: WorldState,
    private readonly clock: Clock,
    private readonly options: { readonly rewindMs: number; readonly snapDistance: number },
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
    const ask = (): T => {
      const answer = journal.reading("sim.asSeen", query);
      requireSync(answer);
      return answer;
    };
    const { sender } = this;
    if (!sender || journal.readOnly) return ask();
    const poses = this.posesAt(sender.sight.tick);
    const own = entities.slots.get(this.state.bodyOf(sender.userId));
    if (own !== undefined) poses.set(own, this.ledPose(own, sender.sight.ownTick));
    const look = (): T => {
      for (const [slot, pose] of poses) entities.setPose(slot, ...pose);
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

  /** A client draws its own body a little ahead of its host. The host takes its word for when, but not for where. */
  private ledPose(slot: number, ownTick: number): Pose {
    const { velocity } = this.state.entities;
    const seconds = clamp((ownTick - this.lastTick) * this.clock.read().dt, 0, MAX_LEAD_SECONDS);
    const pose = this.state.entities.poseAt(slot);
    const led: Pose = [...pose];
    for (let axis = 0; axis < 3; axis++) led[axis] += velocity.read(slot, axis) * seconds;
    return isPosition([led[0], led[1], led[2]]) ? led : pose;
  }
}
