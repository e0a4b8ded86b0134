import { type AnimClipInfo, type AnimClips, type AnimGraph, locomotionGraph } from "@jgengine/core/anim/animGraph";
import { clipNamesOf, guessLocomotion } from "@jgengine/core/anim/driver";
import { Bone, type Matrix4, type Object3D } from "three";
import type { LoadedModel } from "../models/assetLoader.js";
import type { ModelAnimationConfig } from "./animationConfig.js";
import { ClipPieces } from "./clipPieces.js";
import { createClipMeter } from "./measureClips.js";
import { RigNames } from "./rigNames.js";

/** What all animated copies of one model share. Bones are indexes into `nodesOf` a copy. */
export interface Rig {
  readonly config: ModelAnimationConfig;
  readonly graph: AnimGraph;
  readonly clips: AnimClips;
  readonly pieces: ClipPieces;
  /** Empty without foot IK. */
  readonly legs: readonly (readonly number[])[];
  readonly head: number | undefined;
}

const STILL: AnimGraph = { layers: [{ id: "base", entry: "still", states: { still: { kind: "empty" } } }] };

/** Binds a config to a file. A clip or bone that the file lacks is reported, and the rest still plays. */
export function createRig(url: string, config: ModelAnimationConfig, file: LoadedModel, placement: Matrix4): Rig {
  const names = new RigNames(url, file);
  const indexOf = (node: Object3D): number => names.nodes.indexOf(node);
  const named = config.rootBone === undefined ? undefined : names.bone(config.rootBone);
  const root = named ?? names.nodes.find((node) => node instanceof Bone) ?? file.scene;
  const { footIk, clipSpeeds = {} } = config;
  const namedLegs = typeof footIk === "object" ? footIk.legs : undefined;
  const legs = names.legs(namedLegs).map((leg) => leg.map(indexOf));
  if (footIk && !namedLegs && legs.length === 0) names.warn("has no bone named as a foot: give footIk.legs", "bones");
  const { min, max } = file.bounds.clone().applyMatrix4(placement);
  const probes = { root: indexOf(root), feet: legs.map((leg) => leg[2]), height: max.y - min.y };
  const measure = createClipMeter(file.scene, placement, probes);
  const measured = new Map<string, AnimClipInfo>();

  function infoOf(name: string): AnimClipInfo {
    const clip = names.clip(name);
    const info = measured.get(name) ?? (clip ? measure(clip) : { duration: 1 });
    measured.set(name, info);
    return Object.hasOwn(clipSpeeds, name) ? { ...info, speed: clipSpeeds[name] } : info;
  }

  const played = config.graph ?? graphOf(config, file, infoOf);
  if (!played && !footIk && !config.lookAt) names.warn("has no clip named as an idle: give animation.states", "clips");
  const graph = { layers: (played ?? STILL).layers, events: config.events ?? played?.events };
  const used = clipNamesOf(graph);
  for (const name of [...Object.keys(clipSpeeds), ...(config.events ?? []).map(({ clip }) => clip)]) {
    if (!used.includes(name) && names.clip(name)) names.warn(`is never made to play "${name}"`, "clips");
  }
  const head = config.lookAt && names.bone(config.lookAt.bone);
  return {
    config,
    graph,
    clips: Object.fromEntries(used.map((name) => [name, infoOf(name)])),
    pieces: new ClipPieces(graph, names, root),
    legs: footIk ? legs : [],
    head: head && indexOf(head),
  };
}

function graphOf(
  { clip, states, oneShots }: ModelAnimationConfig,
  { animations }: LoadedModel,
  infoOf: (name: string) => AnimClipInfo,
): AnimGraph | undefined {
  if (clip !== undefined) return { layers: [{ id: "base", entry: "loop", states: { loop: { kind: "clip", clip } } }] };
  const guessed = states ? undefined : guessLocomotion(animations.map(({ name }) => name));
  const gaits = states ?? guessed;
  if (!gaits) return undefined;
  const paceOf = (name: string | undefined): number | undefined => (name && infoOf(name).speed) || undefined;
  const walkSpeed = gaits.walkSpeed ?? Math.min(paceOf(gaits.walk) ?? 1.5, (gaits.runSpeed ?? Infinity) / 1.5);
  const runSpeed = gaits.runSpeed ?? Math.max(paceOf(gaits.run) ?? 4, 1.5 * walkSpeed);
  return locomotionGraph({ ...gaits, walkSpeed, runSpeed, oneShots: { ...guessed?.oneShots, ...oneShots } });
}
