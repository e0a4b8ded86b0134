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
export { createPhysicsBackend, type PhysicsBackendOptions } from "../physics/createPhysicsBackend.js";
export type { PhysicsSolver, SolverBody, SolverJoint } from "../physics/solverTypes.js";
