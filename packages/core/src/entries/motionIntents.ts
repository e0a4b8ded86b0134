export {
  applyHorizontalImpulses,
  applyMotionImpulses,
  createMotionIntents,
  type MotionIntentBatch,
  type MotionIntents,
} from "../movement/motionIntents.js";
