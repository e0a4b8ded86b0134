import type { RenderTransform } from "@jgengine/core";
import type { ReactNode } from "react";
import type { Box3, Color, Object3D } from "three";
import type { Frame } from "../render/layer.js";

/** One entity or object, as a drawer sees it. */
export interface Drawn {
  readonly id: string;
  /** Where it is in this frame. */
  readonly pose: RenderTransform;
  readonly tint: Color | undefined;
  /** Its factor of `sizeVariation`. */
  readonly size?: number;
  /** What `renderEntity` or `renderObject` gave for it. */
  readonly content?: ReactNode;
}

/** The instances of one model that are in view in this frame: the first `count` of each list. */
export interface Shown {
  readonly count: number;
  readonly instances: readonly Drawn[];
  /** All that have the model, in view or not. */
  readonly everyone: ReadonlySet<Drawn>;
  /** Sixteen numbers for each, from the model's space to the world's. A longer array replaces it as needed. */
  readonly matrices: Float32Array;
  /** Whether any instance has had a tint. */
  readonly hasTints: boolean;
}

/** Draws all instances of one model. The layer poses and culls them, and `createDrawer` picks the drawer. */
export interface Drawer {
  /** What it adds to the scene. */
  readonly object: Object3D;
  /** In the model's space, in metres, for culling and name tags. It is read in each frame. */
  readonly bounds: Box3;
  draw(shown: Shown, frame: Frame): void;
  /** An instance has gone, or has taken another model. */
  release?(instance: Drawn): void;
  dispose(): void;
}
