export {
  type BehaviorDescriptor,
  type FleeOptions,
  flee,
  type PatrolOptions,
  type PursueOptions,
  patrol,
  pursue,
  type WalkBehavior,
  type WanderOptions,
  wander,
} from "../ai/behaviors/behaviors.js";
