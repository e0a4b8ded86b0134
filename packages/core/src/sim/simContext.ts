import type { Pose } from "../math/pose.js";
import type { WorldState } from "../state/worldState.js";
import { hashState } from "./captureState.js";
import type { Clock } from "./clock.js";
import type { PoseHistoryState, RenderPose, RenderTransform } from "./poseInterpolation.js";
import type { SimAdvanceResult } from "./simLoop.js";
import type { Stage } from "./step.js";
import type { WorldSnapshot } from "./worldSnapshot.js";

/** All that a simulation needs to go on exactly as it would have. It is plain data, and holds the world's secrets. */
export interface SimContextState {
  readonly world: WorldSnapshot;
  /** The real seconds gathered toward the next step. */
  readonly accumulator: number;
  readonly poses: PoseHistoryState;
}

/** The key of `renderTransform` by slot, which is for `watchEntities`. */
export const DRAW_SLOT: unique symbol = Symbol.for("jgengine.drawSlot");

/** `ctx.sim`: steps a world, and says where to draw it between steps. */
export interface Sim<C> {
  /**
   * Adds real seconds, and takes the steps that they complete. `beforeStep` may give each its input. On a mirror, it
   * only moves the drawn poses on.
   */
  advance(seconds: number, beforeStep?: (dt: number, tick: number) => void): SimAdvanceResult;
  /** The number of steps that the world has taken. */
  tick(): number;
  /** How far drawn poses are from the last step's start to its end, from 0 to 1. */
  alpha(): number;
  /**
   * Where to draw an entity now, or null. Pass `out` to allocate nothing.
   * @capability Draw something where an entity appears to be
   */
  renderPose(id: string, out?: RenderPose): RenderPose | null;
  [DRAW_SLOT](slot: number, out: Pose): void;
  /**
   * `renderPose` with the entity's tilt, which is blended between steps as well.
   * @capability Draw a tumbling or leaning entity smoothly
   */
  renderTransform(id: string, out?: RenderTransform): RenderTransform | null;
  /**
   * In a player's command, answers a query about the world as they saw it, with entities where their screen had them.
   * The query can only read. Where there is no lag to make up for, it is asked of the present.
   * @capability Hit what the player saw, despite lag
   */
  asSeen<T>(query: () => T): T;
  /** Adds work to every step, and gives a function that removes it. */
  addStage(stage: Stage<C>): () => void;
  snapshot(): SimContextState;
  /** Goes back to a snapshot, and forgets queued input. Callback timers go back too, if this world gave that very object. */
  restore(state: SimContextState): void;
  /**
   * A digest of the saved state, equal on every engine and in every driver. It costs in proportion to the world.
   * @capability Check that two runs agree
   */
  hash(): string;
}

/** What moves a world's time on: its own loop, or on a mirror the frames of its host. */
export interface Pacer extends Pick<Sim<unknown>, "advance" | "alpha"> {
  /** Takes an entity's present pose, and moves it in place to where it is drawn. */
  draw(id: string, pose: Pose): Pose;
}

/** The members of `ctx.sim` that a mirror answers in its own way. */
type SimControls<C> = Pick<Sim<C>, "asSeen" | "addStage" | "snapshot" | "restore">;

/** Makes `ctx.sim`. */
export function createSim<C>(state: WorldState, clock: Clock, pacer: () => Pacer, controls: SimControls<C>): Sim<C> {
  function drawSlot(slot: number, out: Pose, tilts = true): void {
    const { pose, tilt, ids } = state.entities;
    const { data } = pose;
    out[0] = data[4 * slot];
    out[1] = data[4 * slot + 1];
    out[2] = data[4 * slot + 2];
    out[3] = data[4 * slot + 3];
    if (tilts) {
      out[4] = tilt.read(slot, 0);
      out[5] = tilt.read(slot, 1);
    }
    pacer().draw(ids[slot] as string, out);
  }
  function draw<T extends Pose>(id: string, out: T, tilts: boolean): T | null {
    const slot = state.entities.slots.get(id);
    if (slot === undefined) return null;
    drawSlot(slot, out, tilts);
    return out;
  }
  return {
    advance: (seconds, beforeStep) => pacer().advance(seconds, beforeStep),
    tick: () => clock.read().tick,
    alpha: () => pacer().alpha(),
    renderPose: (id, out = [0, 0, 0, 0]) => draw(id, out, false),
    renderTransform: (id, out = [0, 0, 0, 0, 0, 0]) => draw(id, out, true),
    [DRAW_SLOT]: drawSlot,
    ...controls,
    hash: () => hashState(state),
  };
}
