export * from "./hooks.js";
export * from "./provider.js";
export * from "./store.js";
export * from "./useGameEvent.js";
export * from "./useNetStats.js";
