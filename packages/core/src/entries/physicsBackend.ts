export type { Quat } from "../math/quat.js";
export { createPhysicsBackend } from "../movement/bodies/createPhysicsBackend.js";
export {
  createPhysicsWorldBackend,
  type PhysicsWorldBackendOptions,
} from "../movement/bodies/createPhysicsWorldBackend.js";
export type {
  EntityJoint,
  GameContextPhysics,
  PhysicsTarget,
  WorldContact,
  WorldHit,
  WorldQueries,
  WorldQuery,
} from "../movement/bodies/physicsTypes.js";
export { syncWorldColliders, type WorldColliderSync } from "../movement/bodies/syncWorldColliders.js";
export type {
  BodyDesc,
  BodyHandle,
  BodyKind,
  BodyMotion,
  BodyProperties,
  BodyShape,
  ContactEvent,
  JointDesc,
  JointHandle,
  JointProperties,
  OverlapQuery,
  PhysicsBackend,
  PhysicsCapabilities,
  PhysicsHit,
  PhysicsQueries,
  PhysicsSnapshot,
  QueryFilter,
  RayQuery,
  ShapecastQuery,
} from "../physics/backendTypes.js";
export type { PhysicsSolver, SolverBody, SolverJoint } from "../physics/solverTypes.js";
export type { PhysicsBackendOptions } from "../physics/wrapSolver.js";
export type { EntityBody } from "../state/sceneTypes.js";
