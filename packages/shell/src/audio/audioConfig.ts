import type { GameContext, SceneEntity } from "@jgengine/core";
import type { MusicStateConfig } from "@jgengine/core/audio/musicState";
import type { Foot } from "@jgengine/core/audio/stepCadence";
import type { SynthPatch } from "./synthPatch.js";
import type { NoteTheme } from "./themeScore.js";

/** Where a sound or a theme goes in the mix. */
export interface MixConfig {
  /** One of `audio.buses`. Defaults to `"sfx"` for a sound and `"music"` for a theme. */
  readonly bus?: string;
  /** From 0 to 4. Defaults to 1. */
  readonly gain?: number;
}

/** How a sound that has a place fades with distance, in metres, and how it is panned. */
export interface SpatialConfig {
  /** It is at full loudness within this. Defaults to 4. */
  readonly refDistance?: number;
  /** It is not played beyond this. Defaults to 60. */
  readonly maxDistance?: number;
  /** Defaults to `"linear"`, which reaches silence at `maxDistance`. */
  readonly distanceModel?: "linear" | "inverse" | "exponential";
  /** `"HRTF"` also tells front from back on headphones, and costs more. Defaults to `"equalpower"`. */
  readonly panningModel?: "equalpower" | "HRTF";
}

/** A sound: the `url` of a file, or a `synth` patch. */
export interface SoundConfig extends MixConfig {
  readonly url?: string;
  readonly synth?: SynthPatch;
  /** Each play is faster or slower by up to this share, from 0 to 0.9. Defaults to 0. */
  readonly rateVariation?: number;
  /** How many of it may sound at once, before the oldest gives way. Defaults to 8. */
  readonly maxVoices?: number;
  /** False plays it alike wherever it is. */
  readonly spatial?: false | SpatialConfig;
}

/** Music that loops: the `url` of a file, or notes. */
export type ThemeConfig = MixConfig & ({ readonly url: string } | NoteTheme);

/** A sound that goes on. `gain` and `rate` scale it, and may change in every frame. */
export interface LoopChoice {
  readonly sound: string;
  readonly gain?: number;
  readonly rate?: number;
}

/** The steps of one kind. */
export interface FootstepsConfig {
  /** A function may pick by the ground, or give null for silence. */
  readonly sound: string | ((entity: SceneEntity, ctx: GameContext, foot: Foot) => string | null);
  /** Metres from one step to the next. Defaults to 1.4. */
  readonly stride?: number;
  /** By default a mover is grounded while it is on the ground or a solid object, or keeps its height. */
  readonly isGrounded?: (entity: SceneEntity, ctx: GameContext) => boolean;
}

/** What a game sounds like. */
export interface AudioConfig {
  /** Levels from 0 to 4 by name, which the player's volumes scale. `sfx` and `music` are at 1 unless listed. */
  readonly buses?: Readonly<Record<string, number>>;
  /**
   * What `ctx.game.audio.play` can name. A string is short for `{ url }`.
   * @capability Give a game sounds, from files or a synth
   */
  readonly sounds?: Readonly<Record<string, string | SoundConfig>>;
  /** What `music` and `ctx.game.audio.music` can name. A string is short for `{ url }`. */
  readonly themes?: Readonly<Record<string, string | ThemeConfig>>;
  /**
   * A theme, a function that picks one in each frame, or a ladder for `resolveMusicState` with its intensity.
   * @capability Pick the music from the world's state
   */
  readonly music?:
    | string
    | ((ctx: GameContext) => string | null)
    | (MusicStateConfig & { readonly intensity: (ctx: GameContext) => number });
  /** Defaults to 1.5. */
  readonly crossfadeSeconds?: number;
  /**
   * Sounds that follow entities, by kind. A function is asked in each frame, and gives null for silence.
   * @capability Loop a sound on an entity
   */
  readonly entityLoops?: Readonly<
    Record<string, string | LoopChoice | ((entity: SceneEntity, ctx: GameContext) => string | LoopChoice | null)>
  >;
  /**
   * By kind. A string is short for `{ sound }`.
   * @capability Hear footsteps
   */
  readonly footsteps?: Readonly<Record<string, string | FootstepsConfig>>;
  /** Where the ears are. They face as the camera does either way. Defaults to `"camera"`. */
  readonly listener?: "camera" | "player";
  /** How many sounds may play at once, before the oldest gives way. Defaults to 32. */
  readonly maxVoices?: number;
  /** How many entity loops may play at once. The nearest do. Defaults to 12. */
  readonly maxLoops?: number;
}
