export * from "../host/runtime/chunkRows.js";
export * from "../state/chunks.js";
