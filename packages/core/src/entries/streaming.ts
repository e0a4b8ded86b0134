export * from "../game/defineStreaming.js";
export type { Streaming, StreamingConfig } from "../world/streaming/createStreaming.js";
export type { ChunkToGenerate, GeneratedObject } from "../world/streaming/generateChunk.js";
