export type { ConformanceReport } from "../testing/runChecks.js";
export { runWorldStoreConformance, type WorldStoreConformanceOptions } from "../testing/runWorldStoreConformance.js";
