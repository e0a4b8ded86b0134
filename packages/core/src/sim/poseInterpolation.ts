import { lerp, lerpAngle } from "../math/scalar.js";

/** Where to draw an entity. */
export type RenderPose = [x: number, y: number, z: number, rotationY: number];

/** The poses that entities had before the last step, by id. */
export interface PoseHistoryState {
  readonly poses: readonly (readonly [string, RenderPose])[];
}

/** Remembers where entities were before the last step, so that they can be drawn between two steps. */
export interface PoseHistory {
  /** Starts a step. An entity that is not recorded in it is drawn where it is. */
  beginStep(): void;
  /** Notes the pose that an entity had before this step. */
  record(id: string, x: number, y: number, z: number, rotationY: number): void;
  /** Takes an entity's present pose, and moves it in place to fraction `alpha` of the way from its former one. */
  sample(id: string, pose: RenderPose, alpha: number): RenderPose;
  snapshot(): PoseHistoryState;
  restore(state: PoseHistoryState): void;
}

/** A longer move in one step, in metres, is a teleport. */
export const DEFAULT_SNAP_DISTANCE = 10;
const STEP = 4;

/** Makes a pose history. It allocates only for an entity that starts to move. Moves over `snapDistance` (10 m) jump. */
export function createPoseHistory({
  snapDistance = DEFAULT_SNAP_DISTANCE,
}: {
  snapDistance?: number;
} = {}): PoseHistory {
  // Each entry is a pose, and the step that it was recorded in.
  const former = new Map<string, number[]>();
  let step = 0;
  let recorded = 0;

  function record(id: string, x: number, y: number, z: number, rotationY: number): void {
    const entry = former.get(id);
    recorded++;
    if (entry === undefined) {
      former.set(id, [x, y, z, rotationY, step]);
      return;
    }
    entry[0] = x;
    entry[1] = y;
    entry[2] = z;
    entry[3] = rotationY;
    entry[STEP] = step;
  }

  return {
    beginStep() {
      if (former.size > 2 * recorded + 1024) former.clear();
      recorded = 0;
      step++;
    },
    record,
    sample(id, pose, alpha) {
      const from = former.get(id);
      if (from?.[STEP] !== step || alpha >= 1) return pose;
      const dx = pose[0] - from[0];
      const dy = pose[1] - from[1];
      const dz = pose[2] - from[2];
      if (dx * dx + dy * dy + dz * dz > snapDistance * snapDistance) return pose;
      pose[0] = lerp(from[0], pose[0], alpha);
      pose[1] = lerp(from[1], pose[1], alpha);
      pose[2] = lerp(from[2], pose[2], alpha);
      pose[3] = lerpAngle(from[3], pose[3], alpha);
      return pose;
    },
    snapshot: () => ({
      poses: [...former].filter(([, from]) => from[STEP] === step).map(([id, [x, y, z, yaw]]) => [id, [x, y, z, yaw]]),
    }),
    restore({ poses }) {
      former.clear();
      for (const [id, pose] of poses) record(id, ...pose);
    },
  };
}
