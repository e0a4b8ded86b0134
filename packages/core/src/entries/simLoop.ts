export {
  createSimLoop,
  type SimAdvanceResult,
  type SimLoop,
  type SimLoopState,
  type SimulationConfig,
} from "../sim/simLoop.js";
