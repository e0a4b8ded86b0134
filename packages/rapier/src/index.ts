export { createRapierBackend, type RapierBackendOptions } from "./createRapierBackend.js";
export type { RapierBuild } from "./loadRapier.js";
