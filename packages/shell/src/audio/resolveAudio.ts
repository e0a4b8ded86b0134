import { resolveMusicState } from "@jgengine/core/audio/musicState";
import { checkChoice, checkNumber, checkOptions, checkString, checkWhole } from "@jgengine/core/internal";
import { checkFunction, entriesOf, withDefaults } from "../checks.js";
import type { AudioConfig, FootstepsConfig, LoopChoice, MixConfig, SoundConfig, SpatialConfig } from "./audioConfig.js";
import { checkPatch, type SynthPatch } from "./synthPatch.js";
import { type Score, scoreOf } from "./themeScore.js";

/** A checked sound. */
export interface Sound extends Required<Omit<SoundConfig, "url" | "synth" | "spatial">> {
  readonly source: string | SynthPatch;
  readonly spatial: false | Required<SpatialConfig>;
}

/** A checked theme. */
export interface Theme extends Required<MixConfig> {
  readonly source: string | Score;
}

/** A game's checked audio. */
export interface ResolvedAudio extends Pick<AudioConfig, "music"> {
  /** The buses that something plays on, with their levels. */
  readonly buses: ReadonlyMap<string, number>;
  readonly sounds: ReadonlyMap<string, Sound>;
  readonly themes: ReadonlyMap<string, Theme>;
  readonly entityLoops: ReadonlyMap<string, NonNullable<AudioConfig["entityLoops"]>[string]>;
  readonly footsteps: ReadonlyMap<string, FootstepsConfig>;
  readonly crossfadeSeconds: number;
  readonly listener: "camera" | "player";
  readonly maxVoices: number;
  readonly maxLoops: number;
}

const TABLES = ["buses", "sounds", "themes", "entityLoops", "footsteps"];
const SPATIAL = { refDistance: 4, maxDistance: 60, distanceModel: "linear", panningModel: "equalpower" } as const;

export function resolveAudio(config: AudioConfig = {}): ResolvedAudio {
  checkOptions("audio", config, [...TABLES, "music", "crossfadeSeconds", "listener", "maxVoices", "maxLoops"]);
  const levels = mapOf("buses", config.buses, (name, level) => checkNumber(name, level, 0, 4));
  if (levels.has("master")) throw new TypeError("audio.buses.master is the player's own. Set the other buses.");
  const buses = new Map([["sfx", 1], ["music", 1], ...levels]);
  const mixOf = (name: string, mix: MixConfig, bus: string): Required<MixConfig> => ({
    bus: checkChoice(`${name}.bus`, mix.bus ?? bus, [...buses.keys()]),
    gain: checkNumber(`${name}.gain`, mix.gain ?? 1, 0, 4),
  });
  const sounds = mapOf("sounds", config.sounds, (name, given): Sound => {
    const sound = typeof given === "string" ? { url: given } : given;
    return { ...resolveSound(name, sound), ...mixOf(name, sound, "sfx") };
  });
  const themes = mapOf("themes", config.themes, (name, given): Theme => {
    const theme = typeof given === "string" ? { url: given } : given;
    checkOptions(name, theme, [
      "bus",
      "gain",
      "url",
      ...(theme && "url" in theme ? [] : ["bpm", "beats", "notes", "instruments"]),
    ]);
    const source = "url" in theme ? checkString(`${name}.url`, theme.url) : scoreOf(name, theme);
    return { source, ...mixOf(name, theme, "music") };
  });
  const used = [...sounds.values(), ...themes.values()].map(({ bus }) => bus);
  return {
    buses: new Map([...buses].filter(([bus]) => used.includes(bus))),
    sounds,
    themes,
    music: checkMusic(config.music, [null, ...themes.keys()]),
    entityLoops: mapOf("entityLoops", config.entityLoops, (name, loop) =>
      typeof loop === "function" ? loop : checkLoop(name, loop, sounds),
    ),
    footsteps: mapOf("footsteps", config.footsteps, (name, steps) => checkFootsteps(name, steps, sounds)),
    crossfadeSeconds: checkNumber("audio.crossfadeSeconds", config.crossfadeSeconds ?? 1.5, 0),
    listener: checkChoice("audio.listener", config.listener ?? "camera", ["camera", "player"]),
    maxVoices: checkWhole("audio.maxVoices", config.maxVoices ?? 32, 1, 256),
    maxLoops: checkWhole("audio.maxLoops", config.maxLoops ?? 12, 1, 256),
  };
}

export function checkLoop(
  name: string,
  given: string | LoopChoice,
  sounds: ResolvedAudio["sounds"],
): Required<LoopChoice> {
  const loop = typeof given === "string" ? { sound: given } : given;
  checkOptions(name, loop, ["sound", "gain", "rate"]);
  return {
    sound: sounds.has(loop.sound) ? loop.sound : checkChoice(`${name}.sound`, loop.sound, [...sounds.keys()]),
    gain: checkNumber(`${name}.gain`, loop.gain ?? 1, 0, 4),
    rate: checkNumber(`${name}.rate`, loop.rate ?? 1, 0.1, 10),
  };
}

function mapOf<T, U>(
  field: string,
  record: Readonly<Record<string, T>> | undefined,
  resolve: (name: string, value: T) => U,
): Map<string, U> {
  const entries = entriesOf(`audio.${field}`, record);
  return new Map(entries.map(([key, value]) => [key, resolve(`audio.${field}.${key}`, value)]));
}

function resolveSound(name: string, sound: SoundConfig): Omit<Sound, keyof MixConfig> {
  checkOptions(name, sound, ["url", "synth", "bus", "gain", "rateVariation", "maxVoices", "spatial"]);
  const { url, synth, spatial = {} } = sound;
  if ((url === undefined) === (synth === undefined)) throw new TypeError(`${name} takes either a url or a synth.`);
  return {
    source: synth === undefined ? checkString(`${name}.url`, url) : checkPatch(`${name}.synth`, synth),
    rateVariation: checkNumber(`${name}.rateVariation`, sound.rateVariation ?? 0, 0, 0.9),
    maxVoices: checkWhole(`${name}.maxVoices`, sound.maxVoices ?? 8, 1),
    spatial: spatial !== false && resolveSpatial(`${name}.spatial`, spatial),
  };
}

function resolveSpatial(name: string, config: SpatialConfig): Required<SpatialConfig> {
  checkOptions(name, config, Object.keys(SPATIAL));
  const spatial = withDefaults<SpatialConfig>(SPATIAL, config);
  checkNumber(`${name}.maxDistance`, spatial.maxDistance, 0.1);
  const refDistance = config.refDistance ?? Math.min(SPATIAL.refDistance, spatial.maxDistance / 2);
  checkNumber(`${name}.refDistance`, refDistance, 0.01, spatial.maxDistance - 0.01);
  checkChoice(`${name}.distanceModel`, spatial.distanceModel, ["linear", "inverse", "exponential"]);
  checkChoice(`${name}.panningModel`, spatial.panningModel, ["equalpower", "HRTF"]);
  return { ...spatial, refDistance };
}

function checkMusic(music: AudioConfig["music"], themes: readonly (string | null)[]): AudioConfig["music"] {
  if (music === undefined || typeof music === "function") return music;
  if (typeof music === "string") checkChoice("audio.music", music, themes);
  else {
    checkOptions("audio.music", music, ["tiers", "release", "intensity"]);
    const { intensity, ...ladder } = music;
    checkFunction("audio.music.intensity", intensity ?? null);
    resolveMusicState(null, 0, 0, ladder);
    for (const [i, { theme }] of ladder.tiers.entries()) checkChoice(`audio.music.tiers[${i}].theme`, theme, themes);
  }
  return music;
}

function checkFootsteps(
  name: string,
  given: string | FootstepsConfig,
  sounds: ResolvedAudio["sounds"],
): FootstepsConfig {
  const steps = typeof given === "string" ? { sound: given } : given;
  checkOptions(name, steps, ["sound", "stride", "isGrounded"]);
  if (typeof steps.sound !== "function") checkChoice(`${name}.sound`, steps.sound, [...sounds.keys()]);
  checkNumber(`${name}.stride`, steps.stride ?? 1, 0.001);
  checkFunction(`${name}.isGrounded`, steps.isGrounded);
  return steps;
}
