import { checkCallbacks } from "../../base/checkOptions.js";
import { type RngState, seededRng } from "../../math/rng.js";
import {
  advanceDirector,
  checkDirector,
  nextWave,
  type SpawnCensus,
  type SpawnDirectorConfig,
  type SpawnDirectorState,
  type SpawnRequest,
  startDirector,
  withAlert,
} from "./spawnDirector.js";
import { type WaveView, waveView } from "./waveView.js";

/** A director's config, with where its spawns go. */
export interface WaveRunnerConfig extends SpawnDirectorConfig {
  /** Defaults to 0. */
  readonly seed?: string | number;
  onSpawn?(request: SpawnRequest): void;
}

/** All that a runner needs to go on as it would have, as plain data. */
export interface WaveRunnerSnapshot {
  readonly director: SpawnDirectorState;
  readonly rng: RngState;
}

/** A spawn director with state of its own. */
export interface WaveRunner {
  /** Moves on by some seconds. Each spawn goes to `onSpawn`, and is also given back. */
  update(dt: number, census?: SpawnCensus): SpawnRequest[];
  /** The same object until something changes. */
  view(): WaveView;
  /** Raises the alert, up to 1. */
  raiseAlert(amount: number): void;
  /** Ends the present wave now. */
  nextWave(): void;
  /** Calls `listener` after each change, until the function that it gives is called. */
  subscribe(listener: () => void): () => void;
  snapshot(): WaveRunnerSnapshot;
  restore(snapshot: WaveRunnerSnapshot): void;
}

/**
 * Runs waves outside any world, as for tuning them or in a HUD's preview. A game's rules use `defineSpawnDirector`,
 * whose state is the world's.
 * @capability Try out waves without a world
 */
export function createWaveRunner(options: WaveRunnerConfig): WaveRunner {
  const config = checkDirector("createWaveRunner", options, ["seed", "onSpawn"]);
  checkCallbacks("createWaveRunner: ", options, ["onSpawn"]);
  const rng = seededRng(options.seed ?? 0);
  const listeners = new Set<() => void>();
  let state = startDirector(config);
  let view = waveView(config, state);

  function become(next: SpawnDirectorState): void {
    if (next === state) return;
    [state, view] = [next, waveView(config, next)];
    for (const listener of [...listeners]) listener();
  }

  return {
    update(dt, census = { alive: 0 }) {
      const { state: next, spawns } = advanceDirector(config, state, dt, census, rng);
      become(next);
      for (const request of spawns) options.onSpawn?.(request);
      return spawns;
    },
    view: () => view,
    raiseAlert: (amount) => become(withAlert(state, amount)),
    nextWave: () => become(nextWave(config, state)),
    subscribe(listener) {
      const own = (): void => listener();
      listeners.add(own);
      return () => void listeners.delete(own);
    },
    snapshot: () => ({ director: { ...state }, rng: rng.state() }),
    restore(snapshot) {
      rng.restore(snapshot.rng);
      become({ ...snapshot.director });
    },
  };
}
