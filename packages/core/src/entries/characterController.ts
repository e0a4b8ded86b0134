export type { CharacterConfig } from "../movement/character/characterConfig.js";
export {
  type CharacterController,
  type CharacterMove,
  type CharacterState,
  createCharacterController,
} from "../movement/character/characterController.js";
export type { CharacterPlatform, CharacterQueries } from "../movement/character/platforms.js";
