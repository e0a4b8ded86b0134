export * from "../gameplay/flow/defineFeed.js";
export * from "../gameplay/flow/gamePhase.js";
export type { PartContext } from "../gameplay/partContext.js";
export * from "../gameplay/places/contextVerb.js";
export * from "../gameplay/places/definePrompts.js";
export * from "../gameplay/places/defineTriggers.js";
export * from "../gameplay/places/regions.js";
export * from "../gameplay/places/selectSpawnPoint.js";
export * from "../gameplay/progress/curve.js";
export * from "../gameplay/progress/defineDraft.js";
export * from "../gameplay/progress/defineLevels.js";
export * from "../gameplay/progress/defineQuests.js";
export * from "../gameplay/progress/defineUnlocks.js";
export * from "../gameplay/race/defineRace.js";
export { type Checkpoint, type RaceTrack, raceTrack } from "../gameplay/race/raceTrack.js";
export * from "../gameplay/tabletop/defineCards.js";
export * from "../gameplay/tabletop/defineTurns.js";
export * from "../gameplay/waves/defineSpawnDirector.js";
export type {
  SpawnCensus,
  SpawnDirectorConfig,
  SpawnEntry,
  SpawnRequest,
  SpawnWave,
} from "../gameplay/waves/spawnDirector.js";
export type { WaveView } from "../gameplay/waves/waveView.js";
