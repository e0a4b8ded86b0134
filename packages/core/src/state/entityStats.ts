import { checkNumber, checkOptions, checkString } from "../base/checkOptions.js";
import { clamp } from "../math/scalar.js";
import type { StatDeclaration } from "./content.js";
import { type StatLimits, statIndex } from "./entityTraits.js";
import type { StatValue } from "./sceneTypes.js";
import type { WorldState } from "./worldState.js";

/** `ctx.scene.entity.stats`: bounded numbers on entities. A value is always clamped to its bounds. */
export interface EntityStats {
  get(id: string, stat: string): StatValue | null;
  /** Changes a stat, or adds it if the patch has `max` or `current`. False if there is no such entity. */
  set(id: string, stat: string, patch: Partial<StatValue>): boolean;
  /**
   * Adds to the current value. Gives null, or a refusal: `unknown-entity` or `unknown-stat`.
   * @capability Damage or heal an entity
   */
  delta(id: string, stat: string, amount: number): { reason: string } | null;
}

/** A stat with its name, checked and clamped. */
export type NamedStat = StatLimits & { readonly current: number };

const STAT_KEYS = ["current", "max", "min"];

/** Checks stats as a catalog or a snapshot gives them, and puts them in the order of their names. */
export function namedStats(owner: string, stats: Readonly<Record<string, StatDeclaration>> = {}): NamedStat[] {
  return Object.keys(stats)
    .sort()
    .map((id) => namedStat(owner, id, stats[id]));
}

/** The part of some stats that belongs in traits. */
export function limitsOf(stats: readonly NamedStat[]): StatLimits[] {
  return stats.map(({ id, max, min }) => ({ id, max, min }));
}

function namedStat(owner: string, id: string, stat: StatDeclaration): NamedStat {
  const label = `Stat "${id}" of "${owner}"`;
  checkOptions(label, stat, STAT_KEYS);
  const min = checkNumber(`${label}: min`, stat.min ?? 0) + 0;
  const max = checkNumber(`${label}: max`, stat.max, min) + 0;
  return { id, max, min, current: clamp(checkNumber(`${label}: current`, stat.current ?? max), min, max) };
}

/** Makes `ctx.scene.entity.stats`. */
export function createEntityStats({ entities, journal }: WorldState): EntityStats {
  function setCurrent(slot: number, index: number, value: number): void {
    const { min, max } = entities.traitsAt(slot).stats[index];
    entities.setStat(slot, index, clamp(value, min, max));
    journal.settle();
  }

  function redeclare(slot: number, stat: string, patch: Partial<StatValue>): void {
    const traits = entities.traitsAt(slot);
    const before = traits.stats.map((limits, index) => ({ ...limits, current: entities.stat(slot, index) }));
    const former = before.find(({ id }) => id === stat);
    const changed = namedStat(entities.idAt(slot), checkString("A stat's name", stat), {
      ...patch,
      current: patch.current ?? former?.current,
      max: patch.max ?? former?.max ?? (patch.current as number),
      min: patch.min ?? former?.min,
    });
    const stats = [...before.filter((other) => other !== former), changed].sort((a, b) => (a.id < b.id ? -1 : 1));
    entities.setTraits(slot, { ...traits, stats: limitsOf(stats) });
    for (const [index, { current }] of stats.entries()) entities.setStat(slot, index, current);
    journal.settle();
  }

  return {
    get(id, stat) {
      const slot = entities.slots.get(id);
      if (slot === undefined) return null;
      const index = statIndex(entities.traitsAt(slot), stat);
      if (index < 0) return null;
      const { max, min } = entities.traitsAt(slot).stats[index];
      return Object.freeze({ current: entities.stat(slot, index), max, min });
    },
    set(id, stat, patch) {
      checkOptions("stats.set", patch, STAT_KEYS);
      const slot = entities.slots.get(id);
      if (slot === undefined) return false;
      const index = statIndex(entities.traitsAt(slot), stat);
      const onlyCurrent = index >= 0 && patch.max === undefined && patch.min === undefined;
      if (onlyCurrent && Number.isFinite(patch.current)) setCurrent(slot, index, patch.current as number);
      else redeclare(slot, stat, patch);
      return true;
    },
    delta(id, stat, amount) {
      if (!Number.isFinite(amount)) checkNumber(`A change to stat "${stat}" of "${id}"`, amount);
      const slot = entities.slots.get(id);
      if (slot === undefined) return { reason: "unknown-entity" };
      const index = statIndex(entities.traitsAt(slot), stat);
      if (index < 0) return { reason: "unknown-stat" };
      setCurrent(slot, index, entities.stat(slot, index) + amount);
      return null;
    },
  };
}
