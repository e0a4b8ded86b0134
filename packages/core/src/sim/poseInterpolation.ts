import { grown } from "../base/grown.js";
import { lerpPose, type Pose } from "../math/pose.js";
import { lerpAngle } from "../math/scalar.js";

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

/** An entry is the six numbers of a pose, and the step that it was recorded in. */
const WIDTH = 7;
const STEP = 6;

/** Makes a pose history. It allocates only for an entity that starts to move. Moves over `snapDistance` (10 m) jump. */
export function createPoseHistory({
  snapDistance = DEFAULT_SNAP_DISTANCE,
}: {
  snapDistance?: number;
} = {}): PoseHistory {
  const entries = new Map<string, number>();
  const ids: string[] = [];
  const findToRecord = createFinder(entries, ids);
  const findToSample = createFinder(entries, ids);
  let values = new Float64Array(0);
  let step = 0;
  let recorded = 0;

  function record(id: string, x: number, y: number, z: number, rotationY: number, rotationX = 0, rotationZ = 0): void {
    let entry = findToRecord(id);
    recorded++;
    if (entry < 0) {
      entry = ids.push(id) - 1;
      entries.set(id, entry);
      values = grown(values, WIDTH * ids.length);
    }
    const at = WIDTH * entry;
    values[at] = x;
    values[at + 1] = y;
    values[at + 2] = z;
    values[at + 3] = rotationY;
    values[at + 4] = rotationX;
    values[at + 5] = rotationZ;
    values[at + STEP] = step;
  }

  function clear(): void {
    entries.clear();
    ids.length = 0;
  }

  const poseAt = (at: number): RenderPose | RenderTransform =>
    [...values.subarray(at, at + (values[at + 4] || values[at + 5] ? 6 : 4))] as RenderPose | RenderTransform;

  return {
    beginStep() {
      if (ids.length > 2 * recorded + 1024) clear();
      recorded = 0;
      step++;
    },
    record,
    sample(id, pose, alpha) {
      const at = alpha < 1 ? WIDTH * findToSample(id) : -1;
      const from = values;
      if (at < 0 || from[at + STEP] !== step) return pose;
      const x = pose[0] - from[at];
      const y = pose[1] - from[at + 1];
      const z = pose[2] - from[at + 2];
      if (x * x + y * y + z * z > snapDistance * snapDistance) return pose;
      if (pose.length > 4 && (pose[4] || pose[5] || from[at + 4] || from[at + 5])) {
        lerpPose(poseAt(at), pose, alpha, pose);
        return pose;
      }
      pose[0] = from[at] + x * alpha;
      pose[1] = from[at + 1] + y * alpha;
      pose[2] = from[at + 2] + z * alpha;
      pose[3] = lerpAngle(from[at + 3], pose[3], alpha);
      return pose;
    },
    snapshot: () => ({
      poses: ids.flatMap((id, entry) =>
        values[WIDTH * entry + STEP] === step ? [[id, poseAt(WIDTH * entry)] as const] : [],
      ),
    }),
    restore({ poses }) {
      clear();
      for (const [id, pose] of poses) record(id, ...(pose as RenderTransform));
    },
  };
}

/** Gives an id's entry, or -1. Ids are asked for in the same order time after time, so it first tries what came next before. */
function createFinder(entries: ReadonlyMap<string, number>, ids: readonly string[]): (id: string) => number {
  const memory = { last: 0, next: new Int32Array(1) };
  return (id) => {
    const guess = memory.next[memory.last];
    const entry = guess < ids.length && Object.is(ids[guess], id) ? guess : (entries.get(id) ?? -1);
    if (entry < 0) return entry;
    if (entry >= memory.next.length) memory.next = grown(memory.next, ids.length);
    memory.next[memory.last] = entry;
    memory.last = entry;
    return entry;
  };
}
