import type { AnimClipInfo } from "@jgengine/core/anim/animGraph";
import {
  type AnimationClip,
  AnimationMixer,
  Group,
  type KeyframeTrack,
  type Matrix4,
  type Object3D,
  Vector3,
} from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { nodesOf } from "./rigNames.js";

const SAMPLES = 60;
/** A foot bears weight in this lowest share of its lift. */
const PLANTED = 0.25;
/** Feet that cover less than this share of the model's height in a second only shuffle. */
const SHUFFLE = 0.05;

/** Which nodes of a scene to follow, as indexes into `nodesOf`. */
interface Probes {
  readonly root: number;
  readonly feet: readonly number[];
  /** The model's, in metres. */
  readonly height: number;
}

/** Gives a function that plays a clip on a spare copy of a scene, to find the path of its root and the pace of its feet. */
export function createClipMeter(
  source: Object3D,
  placement: Matrix4,
  { root, feet, height }: Probes,
): (clip: AnimationClip) => AnimClipInfo {
  const scene = clone(source);
  new Group().add(scene).applyMatrix4(placement);
  const nodes = nodesOf(scene);
  const mixer = new AnimationMixer(scene);
  return (clip) => {
    const { duration } = clip;
    if (duration <= 0) return { duration: 0 };
    const action = mixer.clipAction(clip).play();
    action.paused = true;
    const times = Array.from({ length: SAMPLES + 1 }, (_, i) => (duration * i) / SAMPLES);
    const frames = times.map((time) => {
      action.time = time;
      mixer.update(0);
      return [root, ...feet].map((index) => nodes[index].getWorldPosition(new Vector3()));
    });
    action.stop();
    const paths = feet.map((_, foot) => frames.map((frame) => frame[foot + 1]));
    const speed = paceOf(paths, duration / SAMPLES);
    const positions = frames.map(([at]) => at.toArray());
    return { duration, speed: speed > SHUFFLE * height ? speed : 0, root: { times, positions } };
  };
}

/** The median velocity of the feet while they are down, which leaves out their landing and lifting. */
function paceOf(paths: readonly Vector3[][], seconds: number): number {
  const strides = paths.flatMap((path) => {
    const heights = path.map(({ y }) => y);
    const low = Math.min(...heights);
    const level = low + PLANTED * (Math.max(...heights) - low) + 1e-6;
    return path.flatMap((at, i) =>
      i > 0 && Math.max(at.y, path[i - 1].y) <= level ? at.clone().sub(path[i - 1]) : [],
    );
  });
  const median = (axis: "x" | "z"): number =>
    strides.map((stride) => stride[axis]).sort((a, b) => a - b)[strides.length >> 1] ?? 0;
  return Math.hypot(median("x"), median("z")) / seconds;
}

/** A root's position track, kept over its bind position. It still rises and falls. */
export function inPlace(track: KeyframeTrack, root: Object3D): KeyframeTrack {
  const toScene = (root.parent ?? root).matrixWorld;
  const up = new Vector3(0, 1, 0).transformDirection(toScene.clone().invert());
  const still = track.clone();
  // A cubic spline has a tangent on each side of each value.
  const isCubic = track.getValueSize() === 9;
  const value = new Vector3();
  for (let i = 0; i < still.values.length / 3; i++) {
    const origin = isCubic && i % 3 !== 1 ? new Vector3() : root.position;
    value
      .fromArray(still.values, 3 * i)
      .sub(origin)
      .projectOnVector(up)
      .add(origin)
      .toArray(still.values, 3 * i);
  }
  return still;
}
