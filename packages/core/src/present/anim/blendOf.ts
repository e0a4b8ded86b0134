import { checkNumber } from "../../base/checkOptions.js";
import { getOwn } from "../../codec/plainValue.js";
import { clamp } from "../../math/scalar.js";
import type { AnimClips, AnimParams, AnimState } from "./animTypes.js";

/** The clips of a state for some parameters, and how fast they cycle together. */
export interface Blend {
  /** The weights add up to 1, unless there are none. */
  readonly parts: readonly { readonly clip: string; readonly weight: number }[];
  /** Cycles per second. */
  readonly rate: number;
  readonly loop: boolean;
  readonly rootMotion: boolean;
}

/** A clip that is one pose still takes this long, so that its exit time comes. */
const SHORTEST_CYCLE = 1 / 60;
const MATCHED_RATES = { least: 0.25, most: 4 };
/** An empty state counts a cycle for each second. */
const EMPTY: Blend = { parts: [], rate: 1, loop: true, rootMotion: false };

export function paramOf(params: AnimParams, name: string): number {
  const value = getOwn(params, name) ?? 0;
  if (typeof value === "boolean") return Number(value);
  return Number.isFinite(value) ? value : checkNumber(`The animation parameter "${name}"`, value);
}

export function blendOf(state: AnimState, params: AnimParams, clips: AnimClips): Blend {
  if (state.kind === "empty") return EMPTY;
  const parts = partsOf(state, params);
  let seconds = 0;
  // Of the clips that cover ground: the metres of a cycle, their weight, and their weighted seconds.
  let stride = 0;
  let moving = 0;
  let movingSeconds = 0;
  for (const { clip, weight } of parts) {
    const { duration, speed = 0 } = clips[clip];
    seconds += weight * duration;
    if (speed === 0) continue;
    stride += weight * duration * speed;
    moving += weight;
    movingSeconds += weight * duration;
  }
  let rate = 1 / Math.max(seconds, SHORTEST_CYCLE);
  if (state.matchSpeed !== undefined && stride > 0) {
    const natural = moving / movingSeconds;
    const wanted = Math.abs(paramOf(params, state.matchSpeed)) / stride;
    rate = clamp(wanted, natural * MATCHED_RATES.least, natural * MATCHED_RATES.most);
  }
  return { parts, rate: rate * (state.speed ?? 1), loop: state.loop ?? true, rootMotion: state.rootMotion ?? false };
}

function partsOf(state: Exclude<AnimState, { kind: "empty" }>, params: AnimParams): Blend["parts"] {
  if (state.kind === "clip") return [{ clip: state.clip, weight: 1 }];
  const weights =
    state.kind === "blend1D"
      ? bandWeights(
          state.points.map(({ at }) => [at, 0]),
          paramOf(params, state.param),
          0,
        )
      : bandWeights(
          state.points.map(({ at }) => at),
          paramOf(params, state.params[0]),
          paramOf(params, state.params[1]),
        );
  const total = weights.reduce((sum, weight) => sum + weight);
  return state.points.map(({ clip }, i) => ({ clip, weight: weights[i] / total })).filter(({ weight }) => weight > 0);
}

/**
 * Gradient bands: a point's weight falls from 1 to 0 along the way to each other point, and the least of these counts.
 * On a line that is plain interpolation between neighbours. The nearest point always has at least a half.
 */
function bandWeights(points: readonly (readonly [number, number])[], x: number, y: number): number[] {
  return points.map((point) => {
    let weight = 1;
    for (const other of points) {
      if (other === point) continue;
      const dx = other[0] - point[0];
      const dy = other[1] - point[1];
      weight = Math.min(weight, 1 - ((x - point[0]) * dx + (y - point[1]) * dy) / (dx * dx + dy * dy));
    }
    return Math.max(0, weight);
  });
}
