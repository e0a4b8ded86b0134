import { valuesEqual } from "../codec/plainValue.js";
import type { EntityBody, EntityMovement, EntityRole } from "./sceneTypes.js";

/** Every role. The wire sends a role as its index here. */
export const ROLES: readonly EntityRole[] = ["prop", "player", "npc", "enemy", "hostile", "vehicle"];

/** The movement of an entity that sets none. */
export const DEFAULT_MOVEMENT: EntityMovement = Object.freeze({});

/** A stat's name and bounds. Its current value lives in a column. */
export interface StatLimits {
  readonly id: string;
  readonly max: number;
  readonly min: number;
}

/** The parts of an entity that seldom change. Traits are never edited, so like entities share one object. */
export interface Traits {
  readonly name: string;
  readonly role: EntityRole;
  readonly movement: EntityMovement;
  readonly hidden: boolean;
  readonly meta: unknown;
  readonly body?: EntityBody | null;
  /** In the order of their ids. The nth stat's current value is in the nth stat column. */
  readonly stats: readonly StatLimits[];
}

const MAX_KINDS = 1024;
const VARIANTS_PER_KIND = 8;

/** Remembers the last few traits of each kind, so that equal ones become the same object. */
export class TraitsPool {
  private readonly recent = new Map<string, Traits[]>();

  share({ name, role, movement, hidden, meta, body, stats }: Traits): Traits {
    const traits: Traits = { name, role, movement, hidden, meta, body, stats };
    if (meta !== null) return traits;
    const variants = this.recent.get(name) ?? [];
    const known = variants.find((variant) => sameTraits(variant, traits));
    if (known) return known;
    if (this.recent.size >= MAX_KINDS) this.recent.clear();
    this.recent.set(name, [traits, ...variants.slice(0, VARIANTS_PER_KIND - 1)]);
    return traits;
  }
}

/** Whether two traits hold the same data. */
export function sameTraits(a: Traits, b: Traits): boolean {
  return (
    a.name === b.name &&
    a.role === b.role &&
    a.hidden === b.hidden &&
    a.stats.length === b.stats.length &&
    a.stats.every(({ id, max, min }, i) => id === b.stats[i].id && max === b.stats[i].max && min === b.stats[i].min) &&
    valuesEqual(a.movement, b.movement) &&
    valuesEqual(a.meta, b.meta) &&
    valuesEqual(a.body, b.body)
  );
}

/** A stat's place in an entity's traits, or -1. */
export function statIndex({ stats }: Traits, id: string): number {
  for (let i = 0; i < stats.length; i++) if (stats[i].id === id) return i;
  return -1;
}
