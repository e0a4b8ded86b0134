// A client runs its player's body ahead of the host, by the time that input takes to get there. Each input frame names
// the tick that it is for, so both ends take the same steps with the same input, and agree to the last bit unless the
// host moved the body or a frame came late.
//
// Steps up to `buffer.tick()` are closed. The one after is open: it is taken on trial, so that there is somewhere to
// draw the body toward, and again whenever its input changes. No such change moves the drawn pose at once. It goes into
// `offset`, which fades.

import { valuesEqual } from "../codec/plainValue.js";
import type { InputFrame } from "../input/inputFrame.js";
import { InputQueue } from "../input/inputQueue.js";
import { type InputInForce, takeFrames } from "../input/takeFrames.js";
import { exp } from "../math/exponential.js";
import { lerpPose, type Pose, poseDistance } from "../math/pose.js";
import { clamp, wrapAngle } from "../math/scalar.js";
import { distanceBetween } from "../math/vec3.js";
import type { Motion } from "../movement/stepBody.js";
import { createPredictionBuffer, type PredictionBuffer } from "./predictionBuffer.js";

/** The body to predict. It is null while the player has none. */
export interface PredictedBody {
  /** As the last frame had it. */
  read(): Motion | null;
  step(motion: Motion, input: InputFrame, dt: number): Motion;
  /** The game seconds of the next step. */
  dt(): number;
  readonly snapDistance: number;
}

/** How often, and by how many metres, the host has put a predicted body somewhere else. */
export interface Corrections {
  count: number;
  last: number;
  largest: number;
}

type Transform = Required<Pose>;

/** A greater correction, in metres, is shown at once. */
const SNAP_METRES = 2;
/** An offset fades by a factor of e in this time. */
const FADE_SECONDS = 0.08;
const FAINTEST_OFFSET = 1e-4;
/** A client that is ahead by this many seconds takes it easiest, and runs this much slower. */
const FAR_AHEAD_SECONDS = 0.1;
const MAX_SLOWING = 0.25;
/** Two seconds at the highest rate. Its caller keeps it to far fewer. */
const MAX_TICKS = 2000;
const NO_OFFSET: Readonly<Transform> = [0, 0, 0, 0, 0, 0];

/** Predicts one player's body. */
export class BodyPredictor {
  readonly corrections: Corrections = { count: 0, last: 0, largest: 0 };
  /** The moment that the body is drawn at, as a tick with a fraction. */
  private ownTick = 0;
  private readonly buffer: PredictionBuffer<Motion | null>;
  private queue = new InputQueue();
  /** The input of the last closed step. */
  private inForce: InputInForce | undefined;
  private lastSent: InputFrame = { tick: 0, held: [] };
  private confirmedTick = 0;
  private hasReplayed = false;
  private trial: Motion | null | undefined;
  private offset: Transform = [...NO_OFFSET];

  constructor(private readonly body: PredictedBody) {
    this.buffer = createPredictionBuffer<Motion | null>({
      initial: null,
      maxTicks: MAX_TICKS,
      snapThreshold: SNAP_METRES,
      step: (motion, input, dt) => motion && body.step(motion, input, dt),
      distance: (a, b) => (a && b ? distanceBetween(a.position, b.position) : 0),
    });
  }

  /** The closed steps that the host has not confirmed. */
  get unconfirmedTicks(): number {
    return this.buffer.tick() - this.confirmedTick;
  }

  /** Takes a frame that is about to be sent, and would reach the host in time for `dueTick`. Gives its tick. */
  stamp(frame: InputFrame, dueTick: number): number {
    const openTick = Math.floor(Math.max(this.ownTick, dueTick)) + 1;
    // The body is already partway through the open step, and would be drawn back if a release undid that.
    const tick = Math.max(openTick + Number(onlyReleases(this.lastSent, frame)), this.lastSent.tick ?? 0);
    this.lastSent = { ...frame, tick };
    this.smoothly(() => this.queue.push(this.lastSent, this.buffer.tick() + 1));
    return tick;
  }

  /** Moves on by real seconds: never to less than `dueTick`, slower while it is beyond that, and up to `lastTick`. */
  advance(seconds: number, hz: number, dueTick: number, lastTick: number): void {
    this.hasReplayed = false;
    const fade = exp(-seconds / FADE_SECONDS);
    this.offset = this.offset.map((part) => (Math.abs(part * fade) < FAINTEST_OFFSET ? 0 : part * fade)) as Transform;
    // Lost time is made up first and unseen, so that the time which is seen to pass holds the newest input.
    const startTick = dueTick - seconds * hz;
    if (startTick > this.ownTick) this.smoothly(() => this.runTo(Math.min(startTick, lastTick)));
    const rate = 1 - MAX_SLOWING * clamp((this.ownTick - startTick) / hz / FAR_AHEAD_SECONDS, 0, 1);
    this.runTo(Math.min(this.ownTick + seconds * hz * rate, lastTick));
  }

  /** Call once the mirror holds the frame of a tick. Nothing is carried over from before a change of body. */
  reconcile(tick: number, isSameBody: boolean): void {
    const wasPredicted = isSameBody && this.movesBody() && tick <= this.buffer.tick();
    if (tick < this.confirmedTick) this.restart(tick, this.takeInput(Infinity));
    else if (!(this.hasReplayed && isSameBody && this.confirm(tick))) {
      this.hasReplayed = true;
      this.smoothly(() => {
        if (tick > this.buffer.tick()) this.inForce = this.takeInput(tick);
        const { error } = this.buffer.reconcile(tick, this.body.read());
        this.ownTick = Math.max(this.ownTick, tick);
        this.confirmedTick = tick;
        // A jump is the game's doing, such as a respawn, and no fault of the prediction.
        if (wasPredicted && error > 0 && error <= this.body.snapDistance) this.note(error);
      });
    }
    if (!isSameBody) this.offset = [...NO_OFFSET];
  }

  /** Starts again from the mirror, as on a new connection, where the host holds no input of this player's. */
  restart(tick: number, inForce?: InputInForce): void {
    const body = this.body.read();
    this.buffer.restore({ confirmedTick: tick, confirmed: body, predicted: body, records: [] });
    this.ownTick = this.confirmedTick = tick;
    this.queue = new InputQueue();
    this.inForce = inForce;
    this.lastSent = { tick, held: [] };
    this.trial = undefined;
    this.offset = [...NO_OFFSET];
  }

  /** Writes where to draw the body. It gives nothing if there is none, or if steps leave it to the game to move. */
  draw(out: Pose): Pose | undefined {
    if (!this.movesBody()) return undefined;
    this.poseInto(out);
    for (let field = 0; field < out.length; field++) (out as Transform)[field] += this.offset[field];
    return out;
  }

  /**
   * Drops the steps up to a tick without replaying the rest, if the host agrees there. A client that has fallen behind
   * gets frames in a burst, and a replay for each would put it further behind.
   */
  private confirm(tick: number): boolean {
    const { records, predicted } = this.buffer.snapshot();
    const at = records.findIndex((record) => record.tick === tick);
    const confirmed = this.body.read();
    if (at < 0 || !valuesEqual(records[at].state, confirmed)) return false;
    this.buffer.restore({ confirmedTick: tick, confirmed, predicted, records: records.slice(at + 1) });
    this.confirmedTick = tick;
    return true;
  }

  private movesBody(): boolean {
    return this.trialFrom(this.buffer.state()) !== this.buffer.state();
  }

  private note(error: number): void {
    const { corrections } = this;
    corrections.count++;
    corrections.last = error;
    corrections.largest = Math.max(corrections.largest, error);
  }

  private runTo(tick: number): void {
    this.ownTick = Math.max(this.ownTick, tick);
    while (this.buffer.tick() + 1 <= this.ownTick) {
      this.inForce = this.takeInput(this.buffer.tick() + 1);
      this.buffer.record(this.inForce.frame, this.body.dt(), this.trial);
      this.trial = undefined;
    }
  }

  private takeInput(tick: number): InputInForce {
    return takeFrames(this.inForce, this.queue.take(tick)).inForce;
  }

  private poseInto(out: Pose): Pose | undefined {
    const from = this.buffer.state();
    const to = this.trialFrom(from);
    if (!from || !to) return undefined;
    const glides = distanceBetween(from.position, to.position) <= this.body.snapDistance;
    return lerpPose(poseOf(from), poseOf(to), glides ? this.ownTick - this.buffer.tick() : 0, out);
  }

  private trialFrom(from: Motion | null): Motion | null {
    const input = (): InputFrame => takeFrames(this.inForce, this.queue.peek(this.buffer.tick() + 1)).inForce.frame;
    this.trial ??= from && this.body.step(from, input(), this.body.dt());
    return this.trial;
  }

  /** Makes a change to the prediction, and keeps the drawn pose where it is unless that would be far off. */
  private smoothly(change: () => void): void {
    const before = this.poseInto([...NO_OFFSET]) as Transform | undefined;
    change();
    this.trial = undefined;
    const after = this.poseInto([...NO_OFFSET]) as Transform | undefined;
    if (before && after)
      this.offset = this.offset.map((part, field) => part + before[field] - after[field]) as Transform;
    for (const angle of [3, 4, 5]) this.offset[angle] = wrapAngle(this.offset[angle]);
    if (!before || !after || poseDistance(this.offset, NO_OFFSET) > SNAP_METRES) this.offset = [...NO_OFFSET];
  }
}

function poseOf({ position, rotationY, tilt }: Motion): Pose {
  return [position[0], position[1], position[2], rotationY, tilt?.[0], tilt?.[1]];
}

function onlyReleases(before: InputFrame, after: InputFrame): boolean {
  const [was, is] = [before, after].map(({ held, axes = {} }) => [
    ...held,
    ...Object.keys(axes).filter((name) => axes[name] !== 0),
  ]);
  return is.length < was.length && is.every((name) => was.includes(name));
}
