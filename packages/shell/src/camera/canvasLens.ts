import type { CanvasProps } from "@react-three/fiber";
import type { PlayableGame } from "../defineGame.js";

/** Metres to the near plane. In first person its corners must stay clear of a wall that the body touches. */
const NEAR = { orbit: 0.2, first: 0.05 };

/** The props of `Canvas` that give it the camera that a rig needs, seeing `far` metres. */
export function canvasLens(
  camera: PlayableGame["presentation"]["camera"],
  far: number,
): Pick<CanvasProps, "camera" | "orthographic"> {
  return { camera: { fov: camera.fov, near: NEAR[camera.rig], far } };
}
