import { defineLeaderboard, type GameContext, type LeaderboardHandle, seededRng, type Vec3 } from "@jgengine/core";
import {
  type Draft,
  defineDraft,
  defineLevels,
  defineSpawnDirector,
  type Levels,
  type SpawnDirector,
} from "@jgengine/core/gameplay";
import type { CartridgeProgression, CartridgeRun, CartridgeSpec } from "../spec.js";
import { draws } from "./runState.js";

/** A spec, and the gameplay parts that it is built on. */
export interface Parts {
  readonly spec: CartridgeSpec;
  readonly levels: Levels;
  readonly draft: Draft;
  readonly director: SpawnDirector;
  readonly leaderboard: LeaderboardHandle | undefined;
}

/** What each rule is given. */
export interface Play extends Parts {
  readonly ctx: GameContext;
  /** `ctx`, with the run's own `rng` if the spec has a seed. */
  readonly dice: GameContext;
  readonly run: CartridgeRun;
}

export function levelsOf({ xp, maxLevel }: CartridgeProgression): Levels {
  return defineLevels("cartridge", { xp, maxLevel, public: true });
}

export function draftOf({ draft: { choices, upgrades } }: CartridgeProgression): Draft {
  const entries = upgrades.map(({ id, weight = 1, maxStacks = Number.MAX_SAFE_INTEGER, requires = [] }) => [
    id,
    { weight, maxStacks, requires },
  ]);
  return defineDraft("cartridge", { choices, upgrades: Object.fromEntries(entries), public: true });
}

export function partsOf(spec: CartridgeSpec): Parts {
  const stat = spec.rules.killLeaderboardStat;
  return {
    spec,
    levels: levelsOf(spec.progression),
    draft: draftOf(spec.progression),
    director: defineSpawnDirector("cartridge", spec.spawning.director),
    leaderboard: stat === undefined ? undefined : defineLeaderboard(stat),
  };
}

export function diceOf(ctx: GameContext, seed: CartridgeSpec["seed"]): GameContext {
  if (seed === undefined) return ctx;
  const rng = (): number => seededRng(`${seed}:${draws.update(ctx, (count) => count + 1)}`)();
  return Object.create(ctx, { rng: { value: rng } });
}

export function playSound({ ctx }: Play, name: string | undefined): void {
  if (name !== undefined) ctx.game.audio.play(name);
}

export function raised([x, y, z]: Vec3, by: number): Vec3 {
  return [x, y + by, z];
}
