export * from "./hooks.js";
export * from "./provider.js";
export * from "./store.js";
