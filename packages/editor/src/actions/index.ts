export { type BakeCommandOptions, bakeCommand, staleBakes } from "./bakeCommand.js";
export { crowdedLights } from "./crowdedLights.js";
export { type StreetsCommandOptions, streetsCommand } from "./streetsCommand.js";
