export type { JgAuthMode } from "./identity.js";
export { type JGDataModel, type JGMutationCtx, type JGQueryCtx, jgengineTables } from "./tables/jgengineTables.js";
