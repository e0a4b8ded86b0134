import { type SpawnDirectorConfig, type SpawnDirectorState, waveOf } from "./spawnDirector.js";

/** What a HUD shows of a spawn director. */
export interface WaveView extends Pick<SpawnDirectorState, "wave" | "budget" | "alert" | "spawned" | "done"> {
  /** How much of the wave's `duration` has passed, from 0 to 1, or null if it has none. */
  readonly progress: number | null;
}

export function waveView(config: SpawnDirectorConfig, state: SpawnDirectorState): WaveView {
  const { wave, budget, alert, spawned, done, waveElapsed } = state;
  const { duration } = waveOf(config, wave);
  return { wave, budget, alert, spawned, done, progress: duration ? Math.min(1, waveElapsed / duration) : null };
}
