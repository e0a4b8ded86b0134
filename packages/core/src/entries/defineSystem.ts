export { defineSystem, type SystemDefinition } from "../game/defineSystem.js";
export type { SystemTick } from "../sim/systems.js";
