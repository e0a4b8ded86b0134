import { type Pose, poseDistance } from "../math/pose.js";
import { lerp } from "../math/scalar.js";
import type { Clock, ClockReading } from "../sim/clock.js";
import type { EntityTable } from "../state/entityTable.js";
import { eachFormerPose } from "../state/formerPoses.js";
import type { FrameInfo } from "./frameDecoder.js";
import { PoseTrack } from "./poseTrack.js";
import { createSnapshotBuffer } from "./snapshotBuffer.js";

const EXTRAPOLATE_MS = 100;
/** The longest that an entity takes to reach a pose that the byte budget delayed. */
const MAX_LATE_GLIDE_MS = 1000;

interface Mover {
  readonly track: PoseTrack;
  /** The tick of the last frame that moved it. */
  movedAt: number;
  /** Its velocity holds through this tick. */
  movesUntil: number;
}

/**
 * Gives a mirror's entities their motion: a velocity from their last move, and a drawn pose. All are drawn as they were
 * at one moment, just far enough behind the newest frame that the next has come in time.
 */
export class MirrorMotion {
  /** The moment that is drawn, as a tick with a fraction. */
  drawnTick = 0;
  /** The driver's clock. Arrivals are timed by it too, since a frame is of use only from the next advance on. */
  private nowMs = 0;
  private hostMs = 0;
  private lastTick = 0;
  private readonly ticks = createSnapshotBuffer<number>({ delayMs: 0, capacity: 64, extrapolateMs: EXTRAPOLATE_MS });
  private readonly movers = new Map<string, Mover>();

  constructor(
    private readonly entities: EntityTable,
    private readonly clock: Clock,
    private readonly snapDistance: number,
  ) {}

  /** How far the drawn moment is behind the frames that come quickest. */
  get delayMs(): number {
    return this.ticks.delayMs();
  }

  advance(seconds: number): void {
    this.nowMs += seconds * 1000;
    const sample = this.ticks.sampleAt(this.nowMs);
    if (sample) this.drawnTick = lerp(sample.before, sample.after, sample.alpha);
  }

  /** Takes an entity's present pose, and moves it in place to where it is drawn. */
  draw(id: string, pose: Pose): Pose {
    const track = this.movers.get(id)?.track;
    return track?.endsAt(pose) ? track.sample(this.drawnTick, track.lastTick === this.clock.read().tick, pose) : pose;
  }

  /** Call at the end of a frame's transaction. `stepMs` is the real length of the host's steps. */
  follow(frame: FrameInfo, stepMs: number): void {
    const now = this.clock.read();
    const { tick } = now;
    const former = new Map<string, Pose>();
    if (frame.isBaseline || tick < this.lastTick) this.startOver(frame, tick);
    else eachFormerPose(this.entities, (id, x, y, z, yaw, pitch, roll) => former.set(id, [x, y, z, yaw, pitch, roll]));
    this.lastTick = tick;
    this.hostMs += frame.steps * stepMs;
    if (frame.steps > 0) this.ticks.push(this.hostMs, tick, this.nowMs);

    former.forEach((from, id) => void this.move(id, from, frame, now, MAX_LATE_GLIDE_MS / stepMs));
    if (frame.steps === 0) return;
    this.movers.forEach((mover, id) => {
      if (mover.movesUntil < tick) this.halt(id, frame);
      if (mover.movesUntil < tick - MAX_LATE_GLIDE_MS / stepMs) this.movers.delete(id);
      else mover.track.trim(this.drawnTick - (2 * EXTRAPOLATE_MS) / stepMs);
    });
  }

  private startOver(frame: FrameInfo, tick: number): void {
    for (const id of this.movers.keys()) this.halt(id, frame);
    this.movers.clear();
    this.ticks.restore({ ...this.ticks.snapshot(), entries: [{ atMs: this.hostMs, value: tick }] });
    this.drawnTick = tick;
  }

  private move(id: string, from: Pose, frame: FrameInfo, { tick, dt }: ClockReading, maxLateTicks: number): void {
    const slot = this.entities.slots.get(id) as number;
    const to = this.entities.transformAt(slot);
    const mover = this.movers.get(id) ?? this.addMover(id);
    const { track } = mover;
    const waited = frame.late.has(id) ? Math.min(tick - mover.movedAt, maxLateTicks) : 0;
    // After a late pose the next will likely be as late, so its glide lasts until then, and newer poses only steer it.
    const glidesUntil = waited > 0 ? this.drawnTick + waited : track.lastTick;
    if (waited > 0 || glidesUntil > tick) {
      const drawn = this.draw(id, [...from]);
      track.clear();
      track.addMove(this.drawnTick, drawn, Math.max(glidesUntil, tick), to);
    } else track.addMove(tick - frame.steps, from, tick, to);
    mover.movesUntil = tick + waited;
    const seconds = waited * dt || frame.seconds;
    track.trim(-Infinity);
    mover.movedAt = tick;
    // A frame between steps carries a command's writes, which say nothing of speed.
    if (frame.steps === 0 || id === frame.avatarId) return;
    const rate = seconds > 0 && poseDistance(from, to) <= this.snapDistance ? 1 / seconds : 0;
    this.entities.setVelocity(slot, (to[0] - from[0]) * rate, (to[1] - from[1]) * rate, (to[2] - from[2]) * rate);
  }

  private addMover(id: string): Mover {
    const mover = { track: new PoseTrack(this.snapDistance), movedAt: -Infinity, movesUntil: 0 };
    this.movers.set(id, mover);
    return mover;
  }

  /** Zeroes the velocity of an entity, unless the frame gave it exactly. */
  halt(id: string, { avatarId }: FrameInfo): void {
    const slot = this.entities.slots.get(id);
    if (slot !== undefined && id !== avatarId) this.entities.setVelocity(slot, 0, 0, 0);
  }
}
