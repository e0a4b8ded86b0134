import { lerpPose, type Pose, poseDistance } from "../math/pose.js";

/** A stalled driver would otherwise let a track grow with every frame. */
const MAX_POINTS = 64;

/** Where one entity was at the last few ticks, oldest first. Between two points it goes straight, unless it teleports. */
export class PoseTrack {
  private readonly ticks: number[] = [];
  private readonly poses: Pose[] = [];

  constructor(private readonly snapDistance: number) {}

  get lastTick(): number {
    return this.ticks[this.ticks.length - 1] ?? -Infinity;
  }

  /** Whether it leads to a pose. It does not once its entity has been replaced by another of the same id. */
  endsAt(pose: Pose): boolean {
    const last = this.poses[this.poses.length - 1];
    return last !== undefined && last[0] === pose[0] && last[1] === pose[1] && last[2] === pose[2];
  }

  /** Adds a move. An earlier one that was to end after this one's start is hurried. */
  addMove(fromTick: number, from: Pose, toTick: number, to: Pose): void {
    if (!this.endsAt(from)) this.clear();
    if (this.lastTick >= fromTick) this.ticks[this.ticks.length - 1] = fromTick;
    else this.add(fromTick, from);
    this.add(toTick, to);
  }

  /** Forgets what is not needed to draw a tick and those after it. */
  trim(tick: number): void {
    while (this.ticks.length > MAX_POINTS || (this.ticks.length > 2 && this.ticks[1] < tick)) {
      this.ticks.shift();
      this.poses.shift();
    }
  }

  clear(): void {
    this.ticks.length = this.poses.length = 0;
  }

  /** Writes the pose at a tick into `out`. Past its end it stays there, or if it `goesOn`, continues its last move. */
  sample(tick: number, goesOn: boolean, out: Pose): Pose {
    const { ticks, poses } = this;
    let next = 1;
    while (next < ticks.length - 1 && ticks[next] <= tick) next++;
    const from = poses[next - 1];
    const to = poses[next];
    const span = ticks[next] - ticks[next - 1];
    const glides = span > 0 && poseDistance(from, to) <= this.snapDistance;
    if (tick >= ticks[next] && !(glides && goesOn)) return lerpPose(to, to, 0, out);
    return lerpPose(from, to, glides ? Math.max(0, (tick - ticks[next - 1]) / span) : 0, out);
  }

  private add(tick: number, pose: Pose): void {
    this.ticks.push(tick);
    this.poses.push(pose);
  }
}
