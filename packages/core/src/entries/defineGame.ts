export {
  defineGame,
  defineGameDefinition,
  type GameDefinition,
  type GameDefinitionConfig,
  type GameLoop,
} from "../game/defineGame.js";
export type { PhysicsConfig } from "../movement/stepWalker.js";
export type { SaveConfig } from "../persist/saveConfig.js";
export type { LoopPlayer } from "../sim/roster.js";
