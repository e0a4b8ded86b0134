// A track is one flat list of numbers, so that following a thousand entities leaves the collector nothing to copy.
// Each point is a tick and then the six numbers of a pose.

import { lerpPose, type Pose, poseDistance } from "../math/pose.js";

const WIDTH = 7;
/** A stalled driver would otherwise let a track grow with every frame. */
const MAX_POINTS = 64;

/** Scratch space: the points on either side of a sample. */
const before: Pose = [0, 0, 0, 0, 0, 0];
const after: Pose = [0, 0, 0, 0, 0, 0];

/** Where one entity was at the last few ticks, oldest first. Between two points it goes straight, unless it teleports. */
export class PoseTrack {
  private readonly points: number[] = [];
  /** Where in `points` the last one starts. What follows it is spare. */
  private last = -WIDTH;

  constructor(private readonly snapDistance: number) {}

  get lastTick(): number {
    return this.last < 0 ? -Infinity : this.points[this.last];
  }

  /** Whether it leads to a pose. It does not once its entity has been replaced by another of the same id. */
  endsAt(pose: Pose): boolean {
    const { points, last } = this;
    return last >= 0 && points[last + 1] === pose[0] && points[last + 2] === pose[1] && points[last + 3] === pose[2];
  }

  /** Adds a move. An earlier one that was to end after this one's start is hurried. */
  addMove(fromTick: number, from: Pose, toTick: number, to: Pose): void {
    if (!this.endsAt(from)) this.clear();
    if (this.lastTick >= fromTick) this.points[this.last] = fromTick;
    else this.add(fromTick, from);
    this.add(toTick, to);
  }

  /** Forgets what is not needed to draw a tick and those after it. */
  trim(tick: number): void {
    const { points, last } = this;
    let first = Math.max(0, last - WIDTH * (MAX_POINTS - 1));
    while (first < last - WIDTH && points[first + WIDTH] < tick) first += WIDTH;
    for (let at = first; first > 0 && at < last + WIDTH; at++) points[at - first] = points[at];
    this.last -= first;
  }

  clear(): void {
    this.last = -WIDTH;
  }

  /** Writes the pose at a tick into `out`. Past its end it stays there, or if it `goesOn`, continues its last move. */
  sample(tick: number, goesOn: boolean, out: Pose): Pose {
    const { points } = this;
    let next = WIDTH;
    while (next < this.last && points[next] <= tick) next += WIDTH;
    for (let field = 0; field < WIDTH - 1; field++) {
      before[field] = points[next - WIDTH + 1 + field];
      after[field] = points[next + 1 + field];
    }
    const span = points[next] - points[next - WIDTH];
    const glides = span > 0 && poseDistance(before, after) <= this.snapDistance;
    if (tick >= points[next] && !(glides && goesOn)) return lerpPose(after, after, 0, out);
    return lerpPose(before, after, glides ? Math.max(0, (tick - points[next - WIDTH]) / span) : 0, out);
  }

  private add(tick: number, pose: Pose): void {
    this.last += WIDTH;
    this.points[this.last] = tick;
    for (let field = 0; field < WIDTH - 1; field++) this.points[this.last + 1 + field] = pose[field] ?? 0;
  }
}
