import type { ResolvedCamera } from "@jgengine/core/camera";
import type { CanvasProps } from "@react-three/fiber";

/** The props of `Canvas` that give it the kind of camera that a rig needs, seeing `far` metres. The rig does the rest. */
export function canvasLens(
  { rig, orthographic }: ResolvedCamera,
  far: number,
): Pick<CanvasProps, "camera" | "orthographic"> {
  // In first person the near plane's corners must stay clear of a wall that the body touches.
  const near = rig === "first" || rig === "inspection" ? 0.05 : 0.2;
  return { orthographic, camera: { near, far, manual: orthographic } };
}
