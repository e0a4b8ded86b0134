export { memoryPersistence, OP_LEDGER_LIMIT } from "@jgengine/core/host";
export * from "../createGameHost.js";
