import { checkChoice, checkFlag, checkList, checkNumber, checkOptions, checkString } from "../../base/checkOptions.js";
import { freezeValue, getOwn } from "../../codec/plainValue.js";
import { checkVec3 } from "../../math/checkVec3.js";
import { checkNumbers } from "../../physics/checkVectors.js";
import type { AnimClips, AnimGraph, AnimLayer, AnimState, AnimTransition } from "./animTypes.js";

const FIELDS = { clip: ["clip"], blend1D: ["param", "points"], blend2D: ["params", "points"], empty: [] };
const PLAYBACK = ["loop", "speed", "matchSpeed", "rootMotion"];

/**
 * Checks a graph, and gives a frozen copy. A fault throws with its path, which starts with `name`.
 * @capability Describe an animation state machine with blends and layers
 */
export function defineAnimGraph(graph: AnimGraph, name = "graph"): AnimGraph {
  checkOptions(name, graph, ["layers", "events"]);
  for (const [index, layer] of checkList(`${name}.layers`, graph.layers, 1).entries()) {
    checkLayer(`${name}.layers[${index}]`, layer);
    if (graph.layers.findIndex(({ id }) => id === layer.id) < index) {
      throw new TypeError(`${name}.layers[${index}].id repeats "${layer.id}".`);
    }
  }
  for (const [index, event] of checkList(`${name}.events`, graph.events ?? []).entries()) {
    const path = `${name}.events[${index}]`;
    checkOptions(path, event, ["clip", "atSec", "name"]);
    checkChoice(`${path}.clip`, event.clip, clipNamesOf(graph));
    checkNumber(`${path}.atSec`, event.atSec, 0);
    checkString(`${path}.name`, event.name);
  }
  return freezeValue(JSON.parse(JSON.stringify(graph)) as AnimGraph, name);
}

/** The clips that a graph can play, each once. */
export function clipNamesOf(graph: AnimGraph): string[] {
  const namesOf = (state: AnimState): string[] =>
    state.kind === "empty" ? [] : state.kind === "clip" ? [state.clip] : state.points.map(({ clip }) => clip);
  return [...new Set(graph.layers.flatMap(({ states }) => Object.values(states).flatMap(namesOf)))];
}

/** Throws unless `clips` describes each clip that the graph can play. */
export function checkAnimClips(name: string, clips: AnimClips, graph: AnimGraph): AnimClips {
  if (typeof clips !== "object" || clips === null) throw new TypeError(`${name} must be an object of clips by name.`);
  for (const key of clipNamesOf(graph)) {
    const clip = getOwn(clips, key);
    if (!clip) throw new RangeError(`${name} has no "${key}". It has ${Object.keys(clips).join(", ") || "none"}.`);
    const path = `${name}.${key}`;
    checkOptions(path, clip, ["duration", "speed", "root"]);
    checkNumber(`${path}.duration`, clip.duration, 0);
    checkNumber(`${path}.speed`, clip.speed ?? 0, 0);
    if (clip.root === undefined) continue;
    checkOptions(`${path}.root`, clip.root, ["times", "positions"]);
    const { times, positions } = clip.root;
    for (const [index, time] of checkList(`${path}.root.times`, times, 1).entries()) {
      checkNumber(`${path}.root.times[${index}]`, time, times[index - 1] ?? 0);
      checkVec3(`${path}.root.positions[${index}]`, positions?.[index]);
    }
  }
  return clips;
}

function checkLayer(path: string, layer: AnimLayer): void {
  checkOptions(path, layer, ["id", "entry", "states", "transitions", "mask", "additive", "weight"]);
  checkString(`${path}.id`, layer.id);
  const names = Object.keys(layer.states ?? {});
  if (names.length === 0) throw new TypeError(`${path}.states must name a state.`);
  if (names.includes("*")) throw new TypeError(`${path}.states cannot have "*", which stands for any state.`);
  for (const name of names) checkState(`${path}.states.${name}`, layer.states[name]);
  checkChoice(`${path}.entry`, layer.entry, names);
  for (const [index, transition] of checkList(`${path}.transitions`, layer.transitions ?? []).entries()) {
    checkTransition(`${path}.transitions[${index}]`, transition, names);
  }
  for (const bone of checkList(`${path}.mask`, layer.mask ?? [""], 1)) checkString(`${path}.mask`, bone);
  checkFlag(`${path}.additive`, layer.additive);
  if (typeof layer.weight !== "string") checkNumber(`${path}.weight`, layer.weight ?? 1, 0, 1);
}

function checkState(path: string, state: AnimState): void {
  checkChoice<string>(`${path}.kind`, state?.kind, Object.keys(FIELDS));
  checkOptions(path, state, ["kind", ...FIELDS[state.kind], ...(state.kind === "empty" ? [] : PLAYBACK)]);
  if (state.kind === "empty") return;
  checkFlag(`${path}.loop`, state.loop);
  checkNumber(`${path}.speed`, state.speed ?? 1, 0, 100);
  checkString(`${path}.matchSpeed`, state.matchSpeed ?? "");
  if (checkFlag(`${path}.rootMotion`, state.rootMotion) && state.matchSpeed !== undefined) {
    throw new TypeError(`${path} takes rootMotion or matchSpeed, not both: each would drive the other.`);
  }
  if (state.kind === "clip") return void checkString(`${path}.clip`, state.clip);
  if (state.kind === "blend1D") checkString(`${path}.param`, state.param);
  else if (checkList(`${path}.params`, state.params).length !== 2 || state.params.some((p) => typeof p !== "string")) {
    throw new TypeError(`${path}.params must be two names.`);
  }
  const places = new Set<string>();
  checkList<unknown>(`${path}.points`, state.points, 1);
  for (const [index, point] of state.points.entries()) {
    const at = `${path}.points[${index}]`;
    checkOptions(at, point, ["at", "clip"]);
    checkString(`${at}.clip`, point.clip);
    if (state.kind === "blend1D") checkNumber(`${at}.at`, point.at);
    else checkNumbers(`${at}.at`, point.at, 2);
    if (places.has(`${point.at}`)) throw new RangeError(`${at}.at repeats ${point.at}.`);
    places.add(`${point.at}`);
  }
}

function checkTransition(path: string, transition: AnimTransition, states: readonly string[]): void {
  checkOptions(path, transition, ["from", "to", "when", "trigger", "exitTime", "duration"]);
  const { from, when = [], trigger, exitTime } = transition;
  if (from !== "*") {
    for (const state of checkList(`${path}.from`, [from].flat(), 1)) checkChoice(`${path}.from`, state, states);
  }
  checkChoice(`${path}.to`, transition.to, states);
  checkString(`${path}.trigger`, trigger ?? "");
  checkNumber(`${path}.exitTime`, exitTime ?? 0, 0);
  checkNumber(`${path}.duration`, transition.duration ?? 0, 0);
  for (const [index, condition] of checkList(`${path}.when`, when).entries()) {
    const at = `${path}.when[${index}]`;
    checkOptions(at, condition, ["param", "op", "value"]);
    checkString(`${at}.param`, condition.param);
    checkChoice(`${at}.op`, condition.op, ["<", "<=", ">", ">=", "==", "!="]);
    if (typeof condition.value !== "boolean") checkNumber(`${at}.value`, condition.value);
  }
  if (when.length === 0 && trigger === undefined && exitTime === undefined) {
    throw new TypeError(`${path} needs when, trigger or exitTime, or it would always be taken.`);
  }
}
