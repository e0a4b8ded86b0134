export { runPhysicsBackendConformance } from "../testing/physics/runPhysicsBackendConformance.js";
export {
  type HostPersistenceConformanceOptions,
  runHostPersistenceConformance,
} from "../testing/records/runHostPersistenceConformance.js";
export type { ConformanceReport } from "../testing/runChecks.js";
export { runWorldStoreConformance, type WorldStoreConformanceOptions } from "../testing/runWorldStoreConformance.js";
export { createTestWorld } from "../testing/world/createTestWorld.js";
export type { LinkConditions, LinkDirection } from "../testing/world/linkConditions.js";
export { createSimulatedLink, type SimulatedLink, type SimulatedLinkOptions } from "../testing/world/simulatedLink.js";
export type { StoreConditions } from "../testing/world/storeFaults.js";
export { createTestClock, type TestClock } from "../testing/world/testClock.js";
export type {
  TestClient,
  TestError,
  TestJoinOptions,
  TestLink,
  TestWorld,
  TestWorldOptions,
} from "../testing/world/testWorldTypes.js";
