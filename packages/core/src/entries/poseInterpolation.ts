export { lerpAngle } from "../math/scalar.js";
export {
  createPoseHistory,
  type PoseHistory,
  type PoseHistoryState,
  type RenderPose,
} from "../sim/poseInterpolation.js";
