// A graph's step, from state to state. Each layer takes at most one transition that is due at once, and then plays on,
// stopping at each exit time within the step, so that one long step ends where many short ones would.

import { clamp } from "../../math/scalar.js";
import { addScaled, type Vec3, ZERO } from "../../math/vec3.js";
import type {
  AnimClipOutput,
  AnimClips,
  AnimCondition,
  AnimGraph,
  AnimGraphOutput,
  AnimGraphState,
  AnimLayer,
  AnimParams,
  AnimTransition,
} from "./animTypes.js";
import { blendOf, paramOf } from "./blendOf.js";
import { eventsBetween, shareOf, travelBetween } from "./clipSpans.js";

type LayerState = AnimGraphState["layers"][number];

/** What a step is given. The graph and its clips are already checked. */
export interface AnimInput {
  readonly graph: AnimGraph;
  readonly clips: AnimClips;
  readonly params: AnimParams;
  readonly dt: number;
}

interface Step extends AnimInput {
  readonly armed: readonly string[];
  readonly consumed: (string | undefined)[];
  readonly output: { clips: AnimClipOutput[]; events: AnimGraphOutput["events"][number][]; rootDelta: Vec3 };
}

const DEFAULT_FADE = 0.2;
/** The most transitions of a layer in one step, and the most states that it mixes. */
const MAX_HOPS = 64;
export const MAX_PLAYS = 8;

export function startAnimGraph(graph: AnimGraph): AnimGraphState {
  const start = (state: string): LayerState => ({
    plays: [{ state, phase: 0, weight: 1, interrupted: false }],
    fade: 0,
  });
  return { triggers: [], layers: graph.layers.map(({ entry }) => start(entry)) };
}

export function armTrigger(state: AnimGraphState, name: string): AnimGraphState {
  return state.triggers.includes(name) ? state : { ...state, triggers: [...state.triggers, name] };
}

export function stepAnimGraph(
  state: AnimGraphState,
  { graph, clips, params, dt }: AnimInput,
): { state: AnimGraphState; output: AnimGraphOutput } {
  const output = { clips: [], events: [], rootDelta: ZERO };
  const step: Step = { graph, clips, params, dt, armed: state.triggers, consumed: [], output };
  const layers = graph.layers.map((layer, index) => stepLayer(layer, state.layers[index], step));
  const isAwaited = (name: string): boolean =>
    graph.layers.some(({ transitions }, index) =>
      transitions?.some((way) => way.trigger === name && leaves(way, currentOf(layers[index]).state)),
    );
  const triggers = state.triggers.filter((name) => !step.consumed.includes(name) && isAwaited(name));
  return { state: { triggers, layers }, output };
}

export function currentOf({ plays }: LayerState): LayerState["plays"][number] {
  return plays[plays.length - 1];
}

function stepLayer(layer: AnimLayer, before: LayerState, step: Step): LayerState {
  const { params, clips } = step;
  const strength = typeof layer.weight === "string" ? clamp(paramOf(params, layer.weight), 0, 1) : (layer.weight ?? 1);
  let state = before;
  let left = step.dt;
  let { armed } = step;
  for (let hop = 0; hop < MAX_HOPS; hop++) {
    const next = nextTransition(layer, state, step, armed, hop === 0);
    if (!next || next.wait > left) break;
    const { way, wait } = next;
    state = enter(playOn(layer, state, wait, strength, step), way);
    left -= wait;
    armed = armed.filter((name) => name !== way.trigger);
    step.consumed.push(way.trigger);
  }
  state = playOn(layer, state, left, strength, step);
  for (const play of state.plays) {
    const { parts, loop, rootMotion } = blendOf(layer.states[play.state], params, clips);
    for (const { clip, weight: share } of parts) {
      const weight = strength * play.weight * share;
      const time = shareOf(play.phase, loop) * clips[clip].duration;
      if (weight > 0) step.output.clips.push({ layer: layer.id, clip, time, weight, rootMotion });
    }
  }
  return state;
}

/** The transition that is due first, and in how many seconds. */
function nextTransition(
  layer: AnimLayer,
  state: LayerState,
  { params, clips }: Step,
  armed: readonly string[],
  mayBeAtOnce: boolean,
): { way: AnimTransition; wait: number } | undefined {
  const current = currentOf(state);
  let next: { way: AnimTransition; wait: number } | undefined;
  for (const way of layer.transitions ?? []) {
    if (!leaves(way, current.state) || (way.trigger !== undefined && !armed.includes(way.trigger))) continue;
    if (way.when?.some((condition) => !holds(condition, params))) continue;
    const cycles = (way.exitTime ?? 0) - current.phase;
    const wait = cycles > 0 ? cycles / blendOf(layer.states[current.state], params, clips).rate : 0;
    if ((wait > 0 || mayBeAtOnce) && wait < (next?.wait ?? Infinity)) next = { way, wait };
  }
  return next;
}

function leaves({ from, to, trigger }: AnimTransition, state: string): boolean {
  if (from === "*") return to !== state || trigger !== undefined;
  return typeof from === "string" ? from === state : from.includes(state);
}

function holds({ param, op, value }: AnimCondition, params: AnimParams): boolean {
  const gap = paramOf(params, param) - Number(value);
  if (op === "!=") return gap !== 0;
  return op.includes(gap < 0 ? "<" : gap > 0 ? ">" : "=");
}

/** Whatever mix is showing fades out as a whole, so an interruption makes no jump. */
function enter(state: LayerState, { to, exitTime, duration = DEFAULT_FADE }: AnimTransition): LayerState {
  const entered = { state: to, phase: 0, weight: duration === 0 ? 1 : 0, interrupted: false };
  if (duration === 0) return { plays: [entered], fade: 0 };
  const left = state.plays.map((play) => (exitTime === undefined ? { ...play, interrupted: true } : play));
  if (left.length === MAX_PLAYS) left.sort((a, b) => b.weight - a.weight).pop();
  return { plays: [...left, entered], fade: duration };
}

function playOn(layer: AnimLayer, state: LayerState, seconds: number, strength: number, step: Step): LayerState {
  if (seconds === 0) return state;
  const { graph, params, clips, output } = step;
  const { plays, fade } = state;
  const current = currentOf(state);
  const fading = Math.min(seconds, (1 - current.weight) * fade);
  const risen = fading < seconds ? 1 : Math.min(1, current.weight + seconds / fade);
  const others = plays.reduce((sum, play) => (play === current ? sum : sum + play.weight), 0);
  const played = plays.map((play) => {
    const blend = blendOf(layer.states[play.state], params, clips);
    const weight = play === current ? risen : others > 0 ? (play.weight / others) * (1 - risen) : 0;
    const faded = play.phase + blend.rate * fading;
    const phase = play === current ? play.phase + blend.rate * seconds : faded;
    if (strength > 0 && !play.interrupted) {
      for (const { name, clip } of eventsBetween(graph.events ?? [], blend, clips, play.phase, phase)) {
        output.events.push({ name, clip, layer: layer.id });
      }
    }
    if (blend.rootMotion) {
      // Travel counts by weight, as the pose does, so that the feet keep pace through a fade.
      const inFade = travelBetween(blend, clips, play.phase, faded);
      output.rootDelta = addScaled(output.rootDelta, inFade, (strength * (play.weight + weight)) / 2);
      output.rootDelta = addScaled(output.rootDelta, travelBetween(blend, clips, faded, phase), strength);
    }
    return { ...play, phase, weight };
  });
  return { plays: played.filter(({ weight }, index) => weight > 0 || index === plays.length - 1), fade };
}
