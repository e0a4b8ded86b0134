import type { InputFrame, Sight } from "../input/inputFrame.js";
import type { Pose } from "../math/pose.js";
import type { Clock } from "../sim/clock.js";
import type { Pacer } from "../sim/simContext.js";
import type { SimAdvanceResult } from "../sim/simLoop.js";
import type { BodyPredictor } from "./bodyPredictor.js";
import type { FrameInfo } from "./frameDecoder.js";
import type { MirrorMotion } from "./mirrorMotion.js";

/** Where a client's input would land, in its host's ticks. */
export interface InputTiming {
  readonly hz: number;
  /** The tick, with a fraction, that the host will not yet have passed when a message sent now reaches it. */
  readonly dueTick: number;
  /** Prediction goes no further until another frame comes. */
  readonly lastTick: number;
}

/** What a client draws: its own body ahead of the host, and all else behind. */
export class MirrorView implements Pacer {
  private bodyId: string | undefined;
  /** Whether that body is drawn where it is predicted. It stays so through a lost connection. */
  private predicts = false;
  private readonly hasDrawn = { own: false, others: false };
  private isNewConnection = true;

  /** `timing` gives nothing while there is no connection, or the length of the host's steps is not known. */
  constructor(
    private readonly clock: Clock,
    readonly motion: MirrorMotion,
    readonly predictor: BodyPredictor | undefined,
    private readonly timing: () => InputTiming | undefined,
  ) {}

  advance(seconds: number): SimAdvanceResult {
    const timing = this.timing();
    this.motion.advance(seconds);
    if (timing) this.predictor?.advance(seconds, timing.hz, timing.dueTick, timing.lastTick);
    this.predicts ||= timing !== undefined && this.predictor !== undefined;
    return { steps: 0, dropped: 0, tick: this.clock.read().tick, alpha: this.alpha() };
  }

  alpha(): number {
    return this.motion.drawnTick % 1 || 1;
  }

  draw(id: string, pose: Pose): Pose {
    const isOwn = id === this.bodyId;
    this.hasDrawn[isOwn ? "own" : "others"] = true;
    return (isOwn && this.drawPredicted(pose)) || this.motion.draw(id, pose);
  }

  /** What is drawn now. A client that draws nothing, such as a bot, goes by the mirror itself. */
  sight(): Sight {
    const tick = this.hasDrawn.others ? this.motion.drawnTick : this.clock.read().tick;
    const own = this.hasDrawn.own ? this.drawPredicted([0, 0, 0, 0]) : undefined;
    return own ? { tick, from: [own[0], own[1], own[2]] } : { tick };
  }

  /** Takes a frame that is about to be sent, and gives the tick that it is predicted at, if it is. */
  stamp(frame: InputFrame, firstTick = 0): number | undefined {
    const timing = this.timing();
    return this.predictor?.stamp(
      frame,
      Math.max(firstTick - 1, timing ? Math.min(timing.dueTick, timing.lastTick) : 0),
    );
  }

  expectBaseline(): void {
    this.isNewConnection = true;
  }

  /** Call at the end of a frame's transaction. `stepMs` is the real length of the host's steps. */
  follow(frame: FrameInfo, stepMs: number): void {
    const { tick } = this.clock.read();
    const isSameBody = frame.avatarId === this.bodyId;
    if (!isSameBody && this.bodyId !== undefined) this.motion.halt(this.bodyId, frame);
    this.bodyId = frame.avatarId;
    this.motion.follow(frame, stepMs);
    if (this.isNewConnection) this.predictor?.restart(tick);
    else this.predictor?.reconcile(tick, isSameBody);
    this.isNewConnection = false;
  }

  private drawPredicted(out: Pose): Pose | undefined {
    return this.predicts ? this.predictor?.draw(out) : undefined;
  }
}
