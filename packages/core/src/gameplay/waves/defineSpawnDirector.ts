import { checkString } from "../../base/checkOptions.js";
import type { HasState } from "../../state/worldState.js";
import { atomically, type PartContext, partTable } from "../partContext.js";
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

/**
 * Decides what to spawn and when, and leaves where and how to the game. Everyone hears `wave.started` for each wave
 * after the first, and `waves.done`, each `{ key, wave }`.
 */
export interface SpawnDirector {
  /** Call it in each step of play, and spawn what it gives. `players` defaults to those in the world. */
  advance(ctx: PartContext, dt: number, census: SpawnCensus): SpawnRequest[];
  /** A mirror's is up to a quarter of a second old. */
  view(ctx: HasState): WaveView;
  /** Raises the alert, up to 1, as when a player makes a noise. */
  raiseAlert(ctx: PartContext, amount: number): void;
  /** Ends the present wave now. */
  nextWave(ctx: PartContext): void;
  /** Goes back to the start of the first wave. */
  reset(ctx: HasState): void;
}

const THROTTLE_MS = 250;

/**
 * Defines waves that spend a budget on spawns, drawn with `ctx.rng`. A bad wave throws here, with its path.
 * @capability Send enemies in waves that grow
 */
export function defineSpawnDirector(key: string, options: SpawnDirectorConfig): SpawnDirector {
  const config = checkDirector(`Spawn director "${checkString("A spawn director's key", key)}"`, options);
  const rows = partTable<SpawnDirectorState>("spawnDirectors", "all", THROTTLE_MS);
  const read = (ctx: HasState): SpawnDirectorState => rows(ctx).get(key) ?? startDirector(config);

  function become(ctx: PartContext, next: SpawnDirectorState): void {
    const { wave, done } = read(ctx);
    rows(ctx).put(key, Object.freeze(next));
    if (next.wave !== wave) ctx.game.events.emit("wave.started", { key, wave: next.wave });
    if (next.done && !done) ctx.game.events.emit("waves.done", { key, wave });
  }

  return {
    advance: (ctx, dt, census) =>
      atomically(ctx, () => {
        const players = census?.players ?? ctx.game.players.ids().length;
        const { state, spawns } = advanceDirector(config, read(ctx), dt, { ...census, players }, ctx.rng);
        become(ctx, state);
        return spawns;
      }),
    view: (ctx) => waveView(config, read(ctx)),
    raiseAlert: (ctx, amount) => become(ctx, withAlert(read(ctx), amount)),
    nextWave: (ctx) => atomically(ctx, () => become(ctx, nextWave(config, read(ctx)))),
    reset: (ctx) => void rows(ctx).delete(key),
  };
}
