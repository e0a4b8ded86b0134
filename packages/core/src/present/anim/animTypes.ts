import type { Vec3 } from "../../math/vec3.js";

/** What a graph's blends and conditions read. One that is missing counts as 0, and a boolean as 0 or 1. */
export type AnimParams = Readonly<Record<string, number | boolean>>;

/** What a graph needs to know of a clip. */
export interface AnimClipInfo {
  /** In seconds. */
  readonly duration: number;
  /** The metres per second at which its feet cover the ground, for `matchSpeed`. */
  readonly speed?: number;
  /** Where its root bone is at rising times, in metres in the entity's frame, for `rootMotion`. */
  readonly root?: { readonly times: readonly number[]; readonly positions: readonly Vec3[] };
}

/** Clips by name. */
export type AnimClips = Readonly<Record<string, AnimClipInfo>>;

/** How a state plays. */
export interface AnimPlayback {
  /** Defaults to true. Otherwise it holds its last frame. */
  readonly loop?: boolean;
  /** A factor of its rate. */
  readonly speed?: number;
  /** A parameter in metres per second. The state plays at the rate, from 0.25 to 4, at which its clips cover that. */
  readonly matchSpeed?: string;
  /** The travel of its root bone is given as `rootDelta`, and left out of the pose. */
  readonly rootMotion?: boolean;
}

/** One clip, a blend of clips whose cycles stay in phase, or nothing, which lets the layers below show. */
export type AnimState =
  | ({ readonly kind: "clip"; readonly clip: string } & AnimPlayback)
  | ({
      readonly kind: "blend1D";
      readonly param: string;
      readonly points: readonly { readonly at: number; readonly clip: string }[];
    } & AnimPlayback)
  | ({
      readonly kind: "blend2D";
      readonly params: readonly [x: string, y: string];
      readonly points: readonly { readonly at: readonly [x: number, y: number]; readonly clip: string }[];
    } & AnimPlayback)
  | { readonly kind: "empty" };

/** A comparison of a parameter with a value. */
export interface AnimCondition {
  readonly param: string;
  readonly op: "<" | "<=" | ">" | ">=" | "==" | "!=";
  readonly value: number | boolean;
}

/** A way between states. It is taken when all that it names holds; of several, the first listed is. */
export interface AnimTransition {
  /** A state, several, or `"*"` for any. Only a trigger takes `"*"` from a state to itself. */
  readonly from: string | readonly string[];
  readonly to: string;
  readonly when?: readonly AnimCondition[];
  /** Consumed when the transition is taken. */
  readonly trigger?: string;
  /** How many cycles the state must have played: 1 is its end. */
  readonly exitTime?: number;
  /** The seconds of the crossfade, which a later transition may interrupt. Defaults to 0.2. */
  readonly duration?: number;
}

/** A state machine. Later layers lie over earlier ones. */
export interface AnimLayer {
  readonly id: string;
  readonly entry: string;
  readonly states: Readonly<Record<string, AnimState>>;
  readonly transitions?: readonly AnimTransition[];
  /** It moves only these bones and all below them. */
  readonly mask?: readonly string[];
  /** It adds each clip's change from its first frame to the pose below. */
  readonly additive?: boolean;
  /** From 0 to 1, or the name of a parameter. Defaults to 1. */
  readonly weight?: number | string;
}

/** A named moment of a clip, such as a footfall. */
export interface AnimEvent {
  readonly clip: string;
  /** Seconds into the clip. A time past its end counts as its end. */
  readonly atSec: number;
  readonly name: string;
}

/** An animation state machine, as plain data. */
export interface AnimGraph {
  readonly layers: readonly AnimLayer[];
  readonly events?: readonly AnimEvent[];
}

/** A state that is playing or fading out. */
export interface AnimPlay {
  readonly state: string;
  /** The cycles that it has played. */
  readonly phase: number;
  readonly weight: number;
  /** It was left before an exit time, so its events are off. */
  readonly interrupted: boolean;
}

/** All that a running graph remembers, as plain data. */
export interface AnimGraphState {
  readonly triggers: readonly string[];
  /** In the graph's order. The last play is the current state, which fades in over `fade` seconds. */
  readonly layers: readonly { readonly plays: readonly AnimPlay[]; readonly fade: number }[];
}

/** One clip's part in a pose. A clip that fades into itself has two. */
export interface AnimClipOutput {
  readonly layer: string;
  readonly clip: string;
  /** Seconds into the clip. */
  readonly time: number;
  /** Those of a layer add up to its weight, less the share of an empty state. */
  readonly weight: number;
  readonly rootMotion: boolean;
}

/** The pose after a step, and what happened in it. */
export interface AnimGraphOutput {
  readonly clips: readonly AnimClipOutput[];
  /** By layer, and then in order of time. */
  readonly events: readonly { readonly name: string; readonly clip: string; readonly layer: string }[];
  /** Metres that `rootMotion` states travelled, in the entity's frame. */
  readonly rootDelta: Vec3;
}
