import type { GraphicsProfile } from "@jgengine/core/graphics";
import type { Camera, Object3D, Vector3 } from "three";

/** What every layer is told of the frame that is about to be drawn. */
export interface Frame {
  readonly camera: Camera;
  /** What the camera is about: the feet of the player's body, a spectator's place, or what the director chose. */
  focus: Vector3;
  /** Real seconds since the last frame. */
  seconds: number;
  /** The canvas in CSS pixels. */
  size: { readonly width: number; readonly height: number };
  /** The canvas in its own pixels. */
  readonly canvas: { readonly width: number; readonly height: number };
  /** Whether the player has asked for less shake and flashing. */
  reducedMotion: boolean;
  /** What the tier in force may spend. It is another object once the player has picked another tier. */
  graphics: GraphicsProfile;
}

/** One part of the view, which keeps itself up to date outside React. */
export interface Layer {
  /** What it adds to the scene. */
  readonly object?: Object3D;
  update(frame: Frame): void;
  dispose(): void;
}
