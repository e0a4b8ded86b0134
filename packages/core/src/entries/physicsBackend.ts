export { createPhysicsBackend } from "../movement/bodies/bindable.js";
export { createPhysicsWorldBackend } from "../movement/bodies/createPhysicsWorldBackend.js";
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
export type { PhysicsBackendOptions } from "../physics/createPhysicsBackend.js";
export type { PhysicsWorldBackendOptions } from "../physics/createPhysicsWorldBackend.js";
export type { PhysicsSolver, SolverBody, SolverJoint } from "../physics/solverTypes.js";
export type { EntityBody } from "../state/sceneTypes.js";
