import type { AnimClipOutput, AnimGraph } from "@jgengine/core/anim/animGraph";
import { AnimationClip, AnimationUtils, type KeyframeTrack, type Object3D } from "three";
import { inPlace } from "./measureClips.js";
import { isBelow, type RigNames } from "./rigNames.js";

/** The tracks of a clip, as one layer plays them, that the same later layers cover. */
export interface ClipPiece {
  readonly clip: AnimationClip;
  /** The ids of those layers. Each takes its own weight's share away from this piece. */
  readonly coveredBy: readonly string[];
}

/** A mixer weights whole clips and knows no masks, so clips are cut up by the masks of a graph's layers. */
export class ClipPieces {
  private readonly known = new Map<string, readonly ClipPiece[]>();
  private readonly masks: readonly (readonly Object3D[] | undefined)[];

  constructor(
    private readonly graph: AnimGraph,
    private readonly names: RigNames,
    private readonly root: Object3D,
  ) {
    this.masks = graph.layers.map(({ mask }) => mask?.flatMap((name) => names.bone(name) ?? []));
  }

  of(output: AnimClipOutput): readonly ClipPiece[] {
    const layer = this.graph.layers.findIndex(({ id }) => id === output.layer);
    const key = `${layer} ${output.rootMotion} ${output.clip}`;
    const pieces = this.known.get(key) ?? this.cut(layer, output);
    this.known.set(key, pieces);
    return pieces;
  }

  private cut(layer: number, { clip: name, rootMotion }: AnimClipOutput): ClipPiece[] {
    const { layers } = this.graph;
    const whole = this.names.clip(name);
    const groups = new Map<string, { tracks: KeyframeTrack[]; coveredBy: string[] }>();
    for (const track of whole?.tracks ?? []) {
      const node = this.names.nodeOf(track);
      if (!node || !this.covers(layer, node)) continue;
      const above = layers.filter(({ additive }, index) => index > layer && !additive && this.covers(index, node));
      const coveredBy = above.map(({ id }) => id);
      const group = groups.get(JSON.stringify(coveredBy)) ?? { tracks: [], coveredBy };
      groups.set(JSON.stringify(coveredBy), group);
      const travels = rootMotion && node === this.root && track.name.endsWith(".position");
      group.tracks.push(travels ? inPlace(track, node) : track);
    }
    return [...groups.values()].map(({ tracks, coveredBy }) => {
      const clip = new AnimationClip(name, whole?.duration, tracks);
      return { clip: layers[layer].additive ? AnimationUtils.makeClipAdditive(clip.clone()) : clip, coveredBy };
    });
  }

  private covers(layer: number, node: Object3D): boolean {
    return this.masks[layer]?.some((top) => top === node || isBelow(node, top)) ?? true;
  }
}
