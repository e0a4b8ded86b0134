export { type BakeCommandOptions, bakeCommand, findStaleBakes } from "./bakeCommand.js";
export { findCrowdedLights } from "./findCrowdedLights.js";
export { type StreetsCommandOptions, streetsCommand } from "./streetsCommand.js";
