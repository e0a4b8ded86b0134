export type { ChangelogEntry } from "./base/changelogEntry.js";
export type { ErrorReporter } from "./base/errors.js";
export { CHANGELOG, VERSION } from "./base/release.generated.js";
export type { Outcome, Refusal } from "./base/result.js";
export { type CommandArguments, defineCommand, type GameCommand, type GameCommandMap } from "./game/defineCommand.js";
export {
  defineGame,
  defineGameDefinition,
  type GameDefinition,
  type GameDefinitionConfig,
  type GameLoop,
  type ReplicationConfig,
} from "./game/defineGame.js";
export { defineSystem, type SystemDefinition } from "./game/defineSystem.js";
export { defineViewerFilter, type ViewerFilter, type ViewerRule } from "./game/defineViewerFilter.js";
export type { GameContext } from "./game/gameContextTypes.js";
export {
  createHeadlessRunner,
  type HeadlessInput,
  type HeadlessRunner,
  type HeadlessRunnerOptions,
} from "./game/headlessRunner.js";
export { perContext } from "./game/perContext.js";
export type { PlayableWorld, WorldStatus } from "./game/playableWorld.js";
export { createSoloWorld, type SoloWorldOptions } from "./game/soloWorld.js";
export type { GameEventMap } from "./gameplay/combat/combatEvents.js";
export { defineLeaderboard, type LeaderboardHandle } from "./gameplay/defineLeaderboard.js";
export type { InventoryDeclaration } from "./gameplay/items/inventoryTypes.js";
export { type ActionCodes, type ActionCodesMap, DEFAULT_WALK_CODES } from "./input/bindings.js";
export type { InputFrame } from "./input/inputFrame.js";
export { exp, log, pow } from "./math/exponential.js";
export { type SeededRng, seededRng } from "./math/rng.js";
export { clamp, lerp, lerpAngle, smoothstep } from "./math/scalar.js";
export { atan2, cos, sin } from "./math/trig.js";
export { distanceBetween, type Vec3 } from "./math/vec3.js";
export type { BodyState, MovementConfig, MovementTools } from "./movement/stepBody.js";
export { type AssetCatalog, createAssetCatalog, type ModelAssetRef, type ModelDims } from "./present/assetCatalog.js";
export type { AudioMusicEvent, AudioPlayEvent, GameAudio, PlaySoundOptions } from "./present/audio/gameAudio.js";
export type { RenderPose, RenderTransform } from "./sim/poseInterpolation.js";
export type { LoopPlayer } from "./sim/roster.js";
export type { SystemTick } from "./sim/systems.js";
export type {
  GameContextContent,
  GameContextEntityEntry,
  GameContextItemEntry,
  GameContextObjectEntry,
} from "./state/content.js";
export { defineKeyedStore, type KeyedStoreHandle, type KeyedStoreOptions } from "./state/defineKeyedStore.js";
export { defineStore, type StoreHandle } from "./state/defineStore.js";
export type {
  InventorySlot,
  InventoryState,
  ItemStack,
  SceneEntity,
  SceneObject,
  StatValue,
} from "./state/sceneTypes.js";
export { flat, heightfield, type WorldBounds, type WorldFeature } from "./world/worldFeature.js";
