import { Mirror, type MirrorOptions } from "../../game/mirror.js";
import type { InputFrame } from "../../input/inputFrame.js";
import { lerpPose, type Pose } from "../../math/pose.js";
import { distanceBetween } from "../../math/vec3.js";
import type { BodyPredictor } from "../../net/bodyPredictor.js";
import { restoreState } from "../../sim/restoreState.js";
import type { Pacer } from "../../sim/simContext.js";
import type { SimAdvanceResult } from "../../sim/simLoop.js";
import { partsOf } from "../../sim/snapshotParts.js";
import type { SceneEntity } from "../../state/sceneTypes.js";
import { createPredictor } from "../mirroredWorld.js";
import type { StatelessSeat, StatelessView } from "./statelessTypes.js";

/** A glide outlasts its batch by this factor, so that the next batch may be a little late without anything stopping. */
const GLIDE_BATCHES = 1.15;
/** The host's time is read from the quickest of this many views. */
const CLOCK_SAMPLES = 5;
/** Within what a predictor keeps. */
const MAX_AHEAD_TICKS = 1500;

/** A mirror that gets whole views, a batch of steps apart. Its player's body is predicted, and all else glides. */
export class BatchedMirror implements Pacer {
  readonly world: Mirror;
  /** How long a call to the host takes. */
  roundTripMs = 0;
  private pace: Pick<StatelessSeat, "hz" | "tickMs"> = { hz: 1, tickMs: 0 };
  private readonly predictor: BodyPredictor | undefined;
  private readonly glides = new Map<string, { from: Pose; startMs: number }>();
  private drawnMs = 0;
  /** For each recent view, when tick 0 would have come if it was as quick as that one. */
  private origins: number[] = [];
  private heard = 0;
  private bodyId: string | undefined;
  private isFresh = true;
  private isWaiting = false;

  constructor(
    private readonly options: MirrorOptions,
    predicts: boolean,
    private readonly now: () => number,
  ) {
    this.world = new Mirror(options, () => this);
    if (predicts) this.predictor = createPredictor(this.world, options.player, { hz: () => this.pace.hz });
  }

  /** The host has seated it, for the first time or again, and holds no input of its player's. */
  begin(seat: StatelessSeat): void {
    this.pace = seat;
    this.isFresh = true;
    this.origins = [];
    this.heard = 0;
  }

  /** Takes a view, atomically, and then tells listeners of the events in it that are new. */
  apply({ snapshot, events, isWaiting }: StatelessView): void {
    const { state, clock, ctx } = this.world;
    const { journal } = state;
    const formerTick = clock.read().tick;
    const moves = partsOf(snapshot).entities.flatMap((entity) => this.moveOf(entity) ?? []);
    journal.transact(() => {
      journal.readOnly = false;
      try {
        restoreState(state, snapshot);
        for (const { seq, name, payload } of events) if (seq > this.heard) ctx.game.events.emit(name, payload);
      } finally {
        journal.readOnly = true;
      }
      this.heard = Math.max(this.heard, events.at(-1)?.seq ?? 0);
      const { tick } = clock.read();
      if (this.isFresh || tick !== formerTick || isWaiting !== this.isWaiting) this.noteTime(tick);
      this.isWaiting = isWaiting;
      this.startGlides(moves, (tick - formerTick) / this.pace.hz);
      const bodyId = state.bodyOf(this.options.player.userId);
      if (this.isFresh) this.predictor?.restart(tick);
      else this.predictor?.reconcile(tick, bodyId === this.bodyId);
      this.bodyId = bodyId;
      this.isFresh = false;
    });
  }

  /** Takes a frame that is about to be sent, and names the tick that it is predicted at, if it is. */
  stamp(frame: InputFrame): InputFrame {
    const dueTick = Math.max((frame.tick ?? 0) - 1, Math.min(this.dueTick(), this.lastTick()));
    return this.predictor ? { ...frame, tick: this.predictor.stamp(frame, dueTick) } : frame;
  }

  advance(seconds: number): SimAdvanceResult {
    this.drawnMs += seconds * 1000;
    if (!this.isFresh) this.predictor?.advance(seconds, this.pace.hz, this.dueTick(), this.lastTick());
    return { steps: 0, dropped: 0, tick: this.world.clock.read().tick, alpha: 1 };
  }

  alpha(): number {
    return 1;
  }

  draw(id: string, pose: Pose): Pose {
    const predicted = id === this.bodyId && this.predictor?.draw(pose);
    if (predicted) return predicted;
    const glide = this.glides.get(id);
    const part = glide ? (this.drawnMs - glide.startMs) / (GLIDE_BATCHES * this.pace.tickMs) : 1;
    return glide && part < 1 ? lerpPose(glide.from, pose, part, pose) : pose;
  }

  /** The tick that the host will not have passed when a call that is made now reaches it. */
  private dueTick(): number {
    return ((this.now() + this.roundTripMs - Math.min(...this.origins)) * this.pace.hz) / 1000 + 1;
  }

  /** Prediction stops here, when two batches and a second have gone by without a view. */
  private lastTick(): number {
    const ahead = Math.min(MAX_AHEAD_TICKS, ((2 * this.pace.tickMs + 1000) * this.pace.hz) / 1000);
    return this.world.clock.read().tick + (this.isWaiting ? 0 : Math.ceil(ahead));
  }

  private noteTime(tick: number): void {
    const kept = this.isWaiting ? [] : this.origins.slice(1 - CLOCK_SAMPLES);
    this.origins = [...kept, this.now() - (tick * 1000) / this.pace.hz];
  }

  private moveOf(after: SceneEntity): Move | undefined {
    const { scene, sim } = this.world.ctx;
    const before = scene.entity.get(after.id);
    const isMoved =
      before &&
      (ANGLES.some((angle) => before[angle] !== after[angle]) || distanceBetween(before.position, after.position) > 0);
    return isMoved ? { before, after, from: sim.renderTransform(after.id) as Pose } : undefined;
  }

  private startGlides(moves: readonly Move[], seconds: number): void {
    const { state, snapDistance } = this.world;
    for (const id of this.glides.keys()) if (!state.entities.slots.has(id)) this.glides.delete(id);
    for (const { before, after, from } of moves) {
      const speed = Math.max(...[before, after].map(({ velocity }) => distanceBetween(velocity, [0, 0, 0])));
      const isJump = distanceBetween(before.position, after.position) > snapDistance + speed * seconds;
      if (isJump || this.isFresh) this.glides.delete(after.id);
      else this.glides.set(after.id, { from, startMs: this.drawnMs });
    }
  }
}

const ANGLES = ["rotationX", "rotationY", "rotationZ"] as const;

interface Move {
  readonly before: SceneEntity;
  readonly after: SceneEntity;
  /** Where it was being drawn. */
  readonly from: Pose;
}
