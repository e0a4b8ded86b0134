import { lerpPose, type Pose, poseDistance } from "../math/pose.js";

/** Where to draw an entity. */
export type RenderPose = [x: number, y: number, z: number, rotationY: number];

/** Where to draw an entity that may be tilted. It rolls about Z, then pitches about X, then yaws about Y. */
export type RenderTransform = [
  x: number,
  y: number,
  z: number,
  rotationY: number,
  rotationX: number,
  rotationZ: number,
];

/** The poses that entities had before the last step, by id. */
export interface PoseHistoryState {
  readonly poses: readonly (readonly [string, RenderPose | RenderTransform])[];
}

/** Remembers where entities were before the last step, so that they can be drawn between two steps. */
export interface PoseHistory {
  /** Starts a step. An entity that is not recorded in it is drawn where it is. */
  beginStep(): void;
  /** Notes the pose that an entity had before this step. */
  record(id: string, x: number, y: number, z: number, rotationY: number, rotationX?: number, rotationZ?: number): void;
  /** Takes an entity's present pose, and moves it in place to fraction `alpha` of the way from its former one. */
  sample<T extends Pose>(id: string, pose: T, alpha: number): T;
  snapshot(): PoseHistoryState;
  restore(state: PoseHistoryState): void;
}

/** A longer move in one step, in metres, is a teleport. */
export const DEFAULT_SNAP_DISTANCE = 10;

/** Makes a pose history. It allocates only for an entity that starts to move. Moves over `snapDistance` (10 m) jump. */
export function createPoseHistory({
  snapDistance = DEFAULT_SNAP_DISTANCE,
}: {
  snapDistance?: number;
} = {}): PoseHistory {
  const former = new Map<string, { readonly pose: RenderTransform; step: number }>();
  let step = 0;
  let recorded = 0;

  function record(id: string, x: number, y: number, z: number, rotationY: number, rotationX = 0, rotationZ = 0): void {
    const entry = former.get(id);
    recorded++;
    if (entry === undefined) {
      former.set(id, { pose: [x, y, z, rotationY, rotationX, rotationZ], step });
      return;
    }
    const { pose } = entry;
    pose[0] = x;
    pose[1] = y;
    pose[2] = z;
    pose[3] = rotationY;
    pose[4] = rotationX;
    pose[5] = rotationZ;
    entry.step = step;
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
      if (from?.step === step && alpha < 1 && poseDistance(from.pose, pose) <= snapDistance)
        lerpPose(from.pose, pose, alpha, pose);
      return pose;
    },
    snapshot: () => ({
      poses: [...former]
        .filter(([, from]) => from.step === step)
        .map(([id, { pose }]) => [id, pose[4] || pose[5] ? [...pose] : [pose[0], pose[1], pose[2], pose[3]]]),
    }),
    restore({ poses }) {
      former.clear();
      for (const [id, pose] of poses) record(id, ...(pose as RenderTransform));
    },
  };
}
