import type { Vec3 } from "../../math/vec3.js";

/** A game's own plain data. */
export type SceneMeta = Readonly<Record<string, unknown>>;

/** What all items have. Places are in world space, whatever the parent. */
export interface SceneItemBase {
  /** Unique among the items of all sections. */
  readonly id: string;
  /** What the editor calls it. */
  readonly label?: string;
  /** The id of the item that it is moved, copied and removed with. */
  readonly parent?: string;
  /** Commands refuse to change it. */
  readonly locked?: boolean;
  /** Out of sight in the editor. The game still has it. */
  readonly hidden?: boolean;
  readonly meta?: SceneMeta;
}

/** Something that stands in the world. */
export interface ScenePlacement extends SceneItemBase {
  /** One of the document's `assets`, or an object of the game's content. */
  readonly catalogId: string;
  readonly position: Vec3;
  readonly rotationY?: number;
  /** The same on all axes. Defaults to 1. */
  readonly scale?: number;
  /** Its Y counts from the ground, so that it follows sculpting. */
  readonly grounded?: boolean;
}

/** A place with a meaning, such as a "spawn". One of kind "group" only holds children. */
export interface SceneMarker extends SceneItemBase {
  readonly kind: string;
  readonly position: Vec3;
  readonly rotationY?: number;
  /** Its Y counts from the ground. */
  readonly grounded?: boolean;
}

/** A point or spot light, with the fields and defaults of the shell's `LightConfig`. */
export interface SceneLight extends SceneItemBase {
  readonly type?: "point" | "spot";
  readonly position: Vec3;
  readonly color?: string;
  readonly intensity?: number;
  readonly range?: number;
  /** This and the next two are for spots only. */
  readonly direction?: Vec3;
  readonly angle?: number;
  readonly penumbra?: number;
}

/** A region with a meaning, such as a "trigger". */
export interface SceneVolume extends SceneItemBase {
  readonly kind: string;
  readonly shape: "box" | "sphere" | "cylinder";
  /** Its middle. */
  readonly position: Vec3;
  readonly rotationY?: number;
  /** Its full extent on each axis. A sphere has three equal numbers, and a cylinder the same X and Z. */
  readonly size: Vec3;
}

/** A line through points, such as a "road" or a "patrol". */
export interface ScenePath extends SceneItemBase {
  readonly kind: string;
  /** At least two. */
  readonly points: readonly Vec3[];
  readonly width?: number;
  /** Whether the last point leads back to the first. */
  readonly closed?: boolean;
}

/** The type of item in each section of a document. */
export interface SceneItems {
  readonly objects: ScenePlacement;
  readonly markers: SceneMarker;
  readonly lights: SceneLight;
  readonly volumes: SceneVolume;
  readonly paths: ScenePath;
}

/** The name of a list of items. */
export type SceneItemSection = keyof SceneItems;

/** An item of any section. */
export type SceneItem = SceneItems[SceneItemSection];

/** An item with the section that tells its type. */
export type SceneEntry = {
  readonly [S in SceneItemSection]: { readonly section: S; readonly item: SceneItems[S] };
}[SceneItemSection];

/** What the resolver of a game's own kind is given: a marker, a volume or a path. */
export interface SceneKindObject
  extends SceneItemBase,
    Partial<Omit<SceneMarker & SceneVolume & ScenePath, keyof SceneItemBase | "kind">> {
  readonly kind: string;
}

/** The sections that hold items, in the order of the text. */
export const ITEM_SECTIONS: readonly SceneItemSection[] = ["objects", "markers", "lights", "volumes", "paths"];
