export type { GameContextOptions } from "../game/contextOptions.js";
export { createGameContext } from "../game/createGameContext.js";
export type {
  GameContext,
  GameContextCommands,
  GameContextPlayer,
  GameContextPlayers,
  SceneEntityContext,
  SceneObjectContext,
  SimContext,
  SimStage,
} from "../game/gameContextTypes.js";
export type { GameEventMap } from "../gameplay/combat/combatEvents.js";
export type {
  FloatTextInput,
  HitReactionInput,
  TelegraphInput,
  TelegraphShape,
  VfxInput,
} from "../gameplay/combat/cues.js";
export type { AreaEffectInput, EffectResult, SingleEffectInput } from "../gameplay/combat/effects.js";
export type { GameContextEconomy } from "../gameplay/economy.js";
export type {
  GameContextInventories,
  InventoryResult,
  ItemPlace,
  ItemTransfer,
  PlayerInventory,
} from "../gameplay/items/inventoryTypes.js";
export type { WorldItemPickupResult } from "../gameplay/items/worldItemTypes.js";
export type { MoveTowardCommitOptions, MoveTowardOptions } from "../movement/entitySteering.js";
export type { Possession } from "../movement/possession.js";
export type { SceneRaycastHit } from "../movement/raycast.js";
export type { EntityRay, EntityRaycastHit } from "../movement/raycastEntities.js";
export type { AudioMusicEvent, AudioPlayEvent, GameAudio, PlaySoundOptions } from "../present/audio/gameAudio.js";
export type { EventAudience } from "../sim/gameEvents.js";
export type { SimContextState } from "../sim/simContext.js";
export type { SimStagePhase } from "../sim/step.js";
export type {
  EffectRule,
  GameContextContent,
  GameContextEntityEntry,
  GameContextItemEntry,
  GameContextObjectEntry,
} from "../state/content.js";
export type { SpawnOptions } from "../state/entityStore.js";
export type { EntityPose } from "../state/moveEntity.js";
