import { checkChoice, checkFlag, checkList, checkNumber, checkString } from "../../base/checkOptions.js";
import { freezeValue } from "../../codec/plainValue.js";
import type { AnimClips, AnimGraph, AnimGraphOutput, AnimGraphState, AnimParams } from "./animTypes.js";
import { checkAnimClips, defineAnimGraph } from "./defineAnimGraph.js";
import { armTrigger, currentOf, MAX_PLAYS, startAnimGraph, stepAnimGraph } from "./stepAnimGraph.js";

/** One running graph. It owns each clip's time and weight, so a renderer only has to show them. */
export interface AnimGraphRuntime {
  /** Plays on by `dt` seconds. `clips` replaces those that it had. If it throws, nothing has changed. */
  advance(dt: number, params?: AnimParams, clips?: AnimClips): AnimGraphOutput;
  /** Arms a trigger for every layer. It lapses at the end of a step in which no current state has a use for it. */
  trigger(name: string): void;
  /** The current state of a layer, by default the first. */
  stateOf(layerId?: string): string;
  snapshot(): AnimGraphState;
  /** Throws, and changes nothing, if the snapshot does not fit the graph. */
  restore(snapshot: AnimGraphState): void;
}

/**
 * Runs a graph with no renderer. It needs `clips` here or in the first `advance`.
 * @capability Run an animation graph on a host or in a test
 */
export function createAnimGraphRuntime(definition: AnimGraph, initialClips?: AnimClips): AnimGraphRuntime {
  const graph = defineAnimGraph(definition);
  const ids = graph.layers.map(({ id }) => id);
  let known = initialClips && checkAnimClips("clips", initialClips, graph);
  let state = startAnimGraph(graph);
  return {
    advance(dt, params = {}, given = known) {
      checkNumber("advance: dt", dt, 0, 1e6);
      const clips = known && given === known ? known : checkAnimClips("clips", given ?? {}, graph);
      const next = stepAnimGraph(state, { graph, clips, params, dt });
      known = clips;
      state = next.state;
      return next.output;
    },
    trigger(name) {
      state = armTrigger(state, checkString("A trigger", name));
    },
    stateOf: (id = ids[0]) => currentOf(state.layers[ids.indexOf(checkChoice("A layer's id", id, ids))]).state,
    snapshot: () => freezeValue(state, "snapshot"),
    restore(snapshot) {
      state = freezeValue(checkAnimState(graph, snapshot), "snapshot");
    },
  };
}

function checkAnimState(graph: AnimGraph, state: AnimGraphState): AnimGraphState {
  for (const name of checkList("snapshot.triggers", state?.triggers)) checkString("snapshot.triggers", name);
  checkChoice("snapshot.layers.length", checkList("snapshot.layers", state.layers).length, [graph.layers.length]);
  for (const [index, layer] of state.layers.entries()) {
    const path = `snapshot.layers[${index}]`;
    checkNumber(`${path}.fade`, layer?.fade, 0);
    checkNumber(`${path}.plays.length`, checkList(`${path}.plays`, layer.plays).length, 1, MAX_PLAYS);
    for (const [at, play] of layer.plays.entries()) {
      checkChoice(`${path}.plays[${at}].state`, play?.state, Object.keys(graph.layers[index].states));
      checkNumber(`${path}.plays[${at}].phase`, play.phase, 0, 1e15);
      checkNumber(`${path}.plays[${at}].weight`, play.weight, 0, 1);
      checkFlag(`${path}.plays[${at}].interrupted`, play.interrupted);
    }
  }
  return state;
}
