export type { SimContext, SimStage } from "../game/gameContextTypes.js";
export { createSimContext, type EntitySim, type EntitySimState } from "../sim/createSimContext.js";
export type { SimContextState } from "../sim/simContext.js";
export type { SimStagePhase } from "../sim/step.js";
