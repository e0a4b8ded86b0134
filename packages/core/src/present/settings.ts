import { checkChoice, checkList, checkNumber, checkOptions, checkString } from "../base/checkOptions.js";
import { namedEntries } from "../codec/namedEntries.js";
import { isPlainObject } from "../codec/plainValue.js";

/** What a player has chosen on one device. It never reaches the rules or a server. */
export interface PlayerSettings {
  readonly graphics: "auto" | "low" | "medium" | "high";
  /** From 0 to 1 by bus. `master` scales them all, and a bus that is left out is at 1. */
  readonly volumes: Readonly<Record<string, number>> & { readonly master: number };
  readonly muted: boolean;
  /** Codes by action, in place of the game's. An action that is left out keeps the game's. */
  readonly bindings: Readonly<Record<string, readonly string[]>>;
  /** Scales how fast the camera turns, from 0.1 to 5. */
  readonly lookSensitivity: number;
  readonly invertY: boolean;
  readonly reducedMotion: boolean;
}

/** Settings to change. `volumes` and `bindings` change only the buses and actions that they name. */
export type SettingsPatch = Partial<Omit<PlayerSettings, "volumes">> & {
  readonly volumes?: Readonly<Record<string, number>>;
};

/** Where settings are kept, and what they start from. */
export interface SettingsStoreOptions {
  /** Such as `localStorage`. Without it, or if it throws, settings last as long as the store. */
  readonly storage?: { getItem(key: string): string | null; setItem(key: string, value: string): void };
  /** The game's name, which keeps its settings apart from those of others in `storage`. */
  readonly game?: string;
  /** What holds until the player chooses otherwise. */
  readonly defaults?: SettingsPatch;
}

/** A player's settings. Its methods may be passed around unbound. */
export interface SettingsStore {
  /** The same object until something changes. So are its `volumes` and `bindings`. */
  get(): PlayerSettings;
  /** A wrong value throws with its name, and then nothing changes. */
  set(patch: SettingsPatch): void;
  /** Puts the named settings back to their defaults, or all if none is named. */
  reset(...names: (keyof PlayerSettings)[]): void;
  /** Calls `listener` after each change, and gives the function that stops that. */
  subscribe(listener: (settings: PlayerSettings) => void): () => void;
}

const DEFAULTS: PlayerSettings = {
  graphics: "auto",
  volumes: { master: 1 },
  muted: false,
  bindings: {},
  lookSensitivity: 1,
  invertY: false,
  reducedMotion: false,
};
const NAMES = Object.keys(DEFAULTS) as (keyof PlayerSettings)[];

/**
 * Makes a store of settings. Only the player's own choices are stored, and a stored one that is not valid is passed over.
 * @capability Keep a player's graphics, audio and control settings
 */
export function createSettingsStore(options: SettingsStoreOptions = {}): SettingsStore {
  checkOptions("createSettingsStore", options, ["storage", "game", "defaults"]);
  const { storage, game = "", defaults = {} } = options;
  const key = `jgengine:settings:${checkString("createSettingsStore's game", game)}`;
  const base = merge(DEFAULTS, defaults);
  const listeners = new Set<(settings: PlayerSettings) => void>();
  let chosen = readChoices(() => storage?.getItem(key));
  let settings = merge(base, chosen) as PlayerSettings;

  function choose(choices: SettingsPatch): void {
    chosen = choices;
    try {
      storage?.setItem(key, JSON.stringify(chosen));
    } catch {
      // Storage that is full or forbidden must not keep the player from turning the sound down.
    }
    const next = merge(base, chosen);
    const changed = NAMES.filter((name) => JSON.stringify(next[name]) !== JSON.stringify(settings[name]));
    if (changed.length === 0) return;
    settings = { ...settings, ...Object.fromEntries(changed.map((name) => [name, next[name]])) };
    for (const listener of [...listeners]) listener(settings);
  }

  return {
    get: () => settings,
    set: (patch) => choose(merge(chosen, patch)),
    reset(...names) {
      for (const name of names) checkChoice("The setting to reset", name, NAMES);
      const kept = NAMES.filter((name) => names.length > 0 && !names.includes(name));
      choose(Object.fromEntries(kept.map((name) => [name, chosen[name]])));
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

/** Checks `patch`, and lays a copy of it over `base`. */
function merge(base: SettingsPatch, patch: SettingsPatch): SettingsPatch {
  checkOptions("A patch of settings", patch, NAMES);
  const merged: Record<string, unknown> = { ...base };
  for (const name of NAMES) {
    const value = patch[name];
    if (value === undefined) continue;
    if (name === "volumes") merged[name] = { ...base[name], ...checkEach(name, value, checkVolume) };
    else if (name === "bindings") merged[name] = { ...base[name], ...checkEach(name, value, checkCodes) };
    else if (name === "graphics") merged[name] = checkChoice(name, value, ["auto", "low", "medium", "high"]);
    else if (name === "lookSensitivity") merged[name] = checkNumber(name, value, 0.1, 5);
    else merged[name] = checkChoice(name, value, [true, false]);
  }
  return merged;
}

function checkEach(name: string, record: unknown, check: (name: string, value: unknown) => unknown): object {
  const entries = namedEntries(name, record as Record<string, unknown>);
  return Object.fromEntries(entries.map(([key, value]) => [key, check(`${name}.${key}`, value)]));
}

function checkVolume(name: string, volume: unknown): number {
  return checkNumber(name, volume, 0, 1);
}

function checkCodes(name: string, codes: unknown): string[] {
  return checkList(name, codes as unknown[]).map((code, i) => checkString(`${name}[${i}]`, code));
}

/** Each stored choice that is valid, down to the single bus or action. */
function readChoices(read: () => string | null | undefined): SettingsPatch {
  const stored: unknown = attempt(() => JSON.parse(read() ?? "{}"));
  let choices: SettingsPatch = {};
  for (const [name, value] of Object.entries(isPlainObject(stored) ? stored : {})) {
    const parts = isPlainObject(value) ? Object.entries(value).map((entry) => Object.fromEntries([entry])) : [value];
    for (const part of parts) choices = attempt(() => merge(choices, { [name]: part })) ?? choices;
  }
  return choices;
}

function attempt<T>(run: () => T): T | undefined {
  try {
    return run();
  } catch {
    return undefined;
  }
}
