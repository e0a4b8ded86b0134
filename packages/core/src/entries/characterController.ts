export {
  type CharacterController,
  type CharacterMove,
  createCharacterController,
} from "../movement/character/characterController.js";
export type {
  AvatarConfig,
  CharacterConfig,
  CharacterPlatform,
  CharacterState,
} from "../movement/character/characterTypes.js";
export type { CharacterQueries } from "../movement/character/platforms.js";
