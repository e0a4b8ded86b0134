import { type AnimationClip, Bone, type KeyframeTrack, type Object3D, PropertyBinding } from "three";
import type { LoadedModel } from "../models/assetLoader.js";
import { shortUrl, warnOnce } from "../models/warnOnce.js";
import type { LegBones } from "./animationConfig.js";

/** A thigh, a shin and a foot. */
export type Leg = readonly [Object3D, Object3D, Object3D];

/** Finds the clips and bones of a file by name, and reports each that it lacks once. */
export class RigNames {
  readonly nodes: Object3D[];

  constructor(
    private readonly url: string,
    private readonly file: LoadedModel,
  ) {
    this.nodes = nodesOf(file.scene);
  }

  clip(name: string): AnimationClip | undefined {
    const clip = this.file.animations.find((known) => known.name === name);
    if (!clip) this.warn(`has no clip "${name}"`, "clips");
    return clip;
  }

  /** The loader drops dots and the like from names, so either spelling is found. */
  bone(name: string): Object3D | undefined {
    const bone =
      this.nodes.find((node) => node.userData.name === name) ?? this.nodes.find((node) => node.name === name);
    if (!bone) this.warn(`has no bone "${name}"`, "bones");
    return bone;
  }

  legs(named: readonly LegBones[] | undefined): Leg[] {
    if (!named) return this.nodes.filter(isFoot).map((foot) => [foot.parent?.parent, foot.parent, foot] as Leg);
    return named.flatMap((names): Leg[] => {
      const [thigh, shin, foot] = [names.thigh, names.shin, names.foot].map((name) => this.bone(name));
      if (!thigh || !shin || !foot) return [];
      if (isBelow(foot, shin) && isBelow(shin, thigh)) return [[thigh, shin, foot]];
      this.warn(`has no leg that runs from "${names.thigh}" through "${names.shin}" to "${names.foot}"`, "bones");
      return [];
    });
  }

  /** The node that a track moves. */
  nodeOf(track: KeyframeTrack): Object3D | undefined {
    const { nodeName } = PropertyBinding.parseTrackName(track.name);
    return this.nodes.find(({ name, uuid }) => name === nodeName || uuid === nodeName);
  }

  warn(fault: string, listed: "clips" | "bones"): void {
    const bones = this.nodes.filter((node) => node instanceof Bone);
    const things = listed === "clips" ? this.file.animations : bones.length > 0 ? bones : this.nodes;
    const names = things.map(({ name, userData }) => userData?.name ?? name);
    warnOnce(`The model ${shortUrl(this.url)} ${fault}`, `Its ${listed} are: ${names.join(", ") || "none"}.`);
  }
}

/** Parents come before their children, and a copy of a scene gives the same order. */
export function nodesOf(root: Object3D): Object3D[] {
  const nodes: Object3D[] = [];
  root.traverse((node) => nodes.push(node));
  return nodes;
}

export function isBelow({ parent }: Object3D, ancestor: Object3D): boolean {
  return parent !== null && (parent === ancestor || isBelow(parent, ancestor));
}

/** Rigs also carry the handles that their feet were animated with. */
function isFoot(node: Object3D): boolean {
  const isNamedSo = ({ name }: Object3D): boolean => /foot|ankle/i.test(name);
  const { parent } = node;
  if (!(node instanceof Bone && parent?.parent instanceof Bone) || !isNamedSo(node) || isNamedSo(parent)) return false;
  return !/ik|ctrl|control|pole|target|roll/i.test(node.name + parent.name);
}
