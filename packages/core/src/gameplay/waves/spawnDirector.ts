import { checkFlag, checkList, checkNumber, checkOptions, checkString, checkWhole } from "../../base/checkOptions.js";
import { freezeValue } from "../../codec/plainValue.js";
import { pickWeighted } from "../../math/pickWeighted.js";

/** Something that a wave may spawn. */
export interface SpawnEntry {
  /** Such as a kind of entity. */
  readonly id: string;
  /** What it takes from the budget. Defaults to 1. */
  readonly cost?: number;
  /** How likely it is, beside the others. Defaults to 1. */
  readonly weight?: number;
}

/** One wave. Its budget is spent on entries, and what is left passes to the next. */
export interface SpawnWave {
  /** Given when it begins. */
  readonly budget: number;
  /** Given over its course. */
  readonly budgetPerSecond?: number;
  /** Seconds. Without it, the wave ends once it is spent and nothing is alive, or never if it has an income. */
  readonly duration?: number;
  readonly entries: readonly SpawnEntry[];
}

/** What a spawn director sends, and how fast. It is plain data. */
export interface SpawnDirectorConfig {
  readonly waves: readonly SpawnWave[];
  /** Starts again after the last wave. Otherwise it is then done. */
  readonly loop?: boolean;
  /** Spawns wait while this many are alive. */
  readonly maxAlive?: number;
  /** Defaults to 16. */
  readonly maxSpawnsPerTick?: number;
  /** The budget's income rises by this much each second. */
  readonly escalationPerSecond?: number;
  /** Income for each player. */
  readonly playerBudgetPerSecond?: number;
  /** Income at full alert. */
  readonly alertBudgetPerSecond?: number;
  /** How fast the alert, from 0 to 1, falls. Defaults to 0.1. */
  readonly alertDecayPerSecond?: number;
}

/** What a director is told at each advance. */
export interface SpawnCensus {
  /** How many of its spawns are still there. */
  readonly alive: number;
  /** Defaults to 1. */
  readonly players?: number;
}

/** Something to spawn now. */
export interface SpawnRequest {
  readonly entryId: string;
  /** From 1. */
  readonly wave: number;
}

/** Where a director is, as plain data. */
export interface SpawnDirectorState {
  /** From 1. It goes on rising when the waves loop. */
  readonly wave: number;
  readonly elapsed: number;
  readonly waveElapsed: number;
  readonly budget: number;
  readonly alert: number;
  readonly spawned: number;
  /** The index of the entry that the budget is being saved for, so that cheap ones do not starve dear ones. */
  readonly saving: number | null;
  readonly done: boolean;
}

const RATES = ["escalationPerSecond", "playerBudgetPerSecond", "alertBudgetPerSecond", "alertDecayPerSecond"] as const;
/** A sum of steps can fall a few bits short of what it has reached. */
const ROUNDING = 1e-9;

/** Gives a frozen copy of a config, or throws with the path of what is wrong. `others` are its caller's own options. */
export function checkDirector(label: string, config: SpawnDirectorConfig, others: string[] = []): SpawnDirectorConfig {
  checkOptions(label, config, ["waves", "loop", "maxAlive", "maxSpawnsPerTick", ...RATES, ...others]);
  checkFlag(`${label}: loop`, config.loop);
  for (const name of ["maxAlive", "maxSpawnsPerTick"] as const) checkWhole(`${label}: ${name}`, config[name] ?? 1, 1);
  for (const name of RATES) checkNumber(`${label}: ${name}`, config[name] ?? 0, 0);
  for (const [index, wave] of checkList(`${label}: waves`, config.waves, 1).entries()) {
    const path = `${label}: waves[${index}]`;
    checkOptions(path, wave, ["budget", "budgetPerSecond", "duration", "entries"]);
    checkNumber(`${path}.budget`, wave.budget, 0);
    checkNumber(`${path}.budgetPerSecond`, wave.budgetPerSecond ?? 0, 0);
    checkNumber(`${path}.duration`, wave.duration ?? 1, 0.001);
    for (const [at, entry] of checkList(`${path}.entries`, wave.entries).entries()) {
      checkOptions(`${path}.entries[${at}]`, entry, ["id", "cost", "weight"]);
      checkString(`${path}.entries[${at}].id`, entry.id);
      checkNumber(`${path}.entries[${at}].cost`, entry.cost ?? 1, 0.001);
      checkNumber(`${path}.entries[${at}].weight`, entry.weight ?? 1, 0);
    }
  }
  return { ...config, waves: freezeValue(config.waves, `${label}: waves`) };
}

/** A director at the start of its first wave. */
export function startDirector({ waves }: SpawnDirectorConfig): SpawnDirectorState {
  const { budget } = waves[0];
  return { wave: 1, elapsed: 0, waveElapsed: 0, budget, alert: 0, spawned: 0, saving: null, done: false };
}

export function waveOf({ waves }: SpawnDirectorConfig, wave: number): SpawnWave {
  return waves[(wave - 1) % waves.length];
}

/** A director at the start of its next wave, or done. */
export function nextWave(config: SpawnDirectorConfig, state: SpawnDirectorState, waveElapsed = 0): SpawnDirectorState {
  if (state.wave >= config.waves.length && !config.loop) return { ...state, done: true };
  const wave = state.wave + 1;
  return { ...state, wave, waveElapsed, budget: state.budget + waveOf(config, wave).budget, saving: null };
}

export function withAlert(state: SpawnDirectorState, amount: number): SpawnDirectorState {
  return { ...state, alert: Math.min(1, state.alert + checkNumber("A rise in alert", amount, 0)) };
}

/** One advance of a director, which ends at most one wave. It is pure but for `rng`. */
export function advanceDirector(
  config: SpawnDirectorConfig,
  state: SpawnDirectorState,
  dt: number,
  census: SpawnCensus,
  rng: () => number,
): { readonly state: SpawnDirectorState; readonly spawns: SpawnRequest[] } {
  checkOptions("A spawn director's census", census, ["alive", "players"]);
  const alive = checkNumber("A spawn director's alive", census.alive, 0);
  const players = checkNumber("A spawn director's players", census.players ?? 1, 0);
  const spawns: SpawnRequest[] = [];
  if (checkNumber("A spawn director's dt", dt, 0) === 0 || state.done) return { state, spawns };
  const { escalationPerSecond = 0, playerBudgetPerSecond = 0, alertBudgetPerSecond = 0 } = config;
  const { entries, duration, budgetPerSecond = 0 } = waveOf(config, state.wave);
  const pressure = escalationPerSecond * (state.elapsed + dt / 2) + playerBudgetPerSecond * players;
  let budget = state.budget + dt * (budgetPerSecond + pressure + alertBudgetPerSecond * state.alert);
  const isAffordable = (entry: SpawnEntry): boolean => (entry.cost ?? 1) <= budget + ROUNDING;
  const hasIncome = budgetPerSecond + escalationPerSecond + playerBudgetPerSecond > 0;
  const chanceOf = (entry: SpawnEntry): number => (hasIncome || isAffordable(entry) ? (entry.weight ?? 1) : 0);

  let wanted: SpawnEntry | undefined = entries[state.saving ?? -1];
  // A save may have been saving for an entry that the game has since changed.
  if (wanted && chanceOf(wanted) === 0) wanted = undefined;
  const room = Math.min(config.maxSpawnsPerTick ?? 16, (config.maxAlive ?? Infinity) - alive);
  while (spawns.length < room) {
    wanted ??= pickWeighted(entries, chanceOf, rng);
    if (!wanted || !isAffordable(wanted)) break;
    budget = Math.max(0, budget - (wanted.cost ?? 1));
    spawns.push({ entryId: wanted.id, wave: state.wave });
    wanted = undefined;
  }

  const after: SpawnDirectorState = {
    ...state,
    elapsed: state.elapsed + dt,
    waveElapsed: state.waveElapsed + dt,
    budget,
    alert: Math.max(0, state.alert - (config.alertDecayPerSecond ?? 0.1) * dt),
    spawned: state.spawned + spawns.length,
    saving: wanted ? entries.indexOf(wanted) : null,
  };
  const overtime = after.waveElapsed - (duration ?? after.waveElapsed);
  const isCleared = alive + spawns.length === 0 && !entries.some(chanceOf);
  const isOver = duration === undefined ? isCleared : overtime >= -ROUNDING;
  return { state: isOver ? nextWave(config, after, Math.max(0, overtime)) : after, spawns };
}
