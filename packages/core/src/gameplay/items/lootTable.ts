import {
  checkCallbacks,
  checkChoice,
  checkList,
  checkNumber,
  checkOptions,
  checkString,
  checkWhole,
} from "../../base/checkOptions.js";
import { type CurrencyDefinition, currencyIdOf } from "../currency.js";

/** One thing that a table may drop. It names one of `item`, `currency`, `table` and `generate`, or none for a blank. */
export interface LootEntry {
  readonly item?: string;
  readonly currency?: CurrencyDefinition | string;
  /** The id of another table, which is rolled `count` times. */
  readonly table?: string;
  /** Gives an item's id, drawing only from `rng`. */
  generate?(rng: () => number): string;
  /** A whole number, or the least and the most. Defaults to 1. */
  readonly count?: number | readonly [min: number, max: number];
  /** In a weighted table, its share of the rolls. Defaults to 1. */
  readonly weight?: number;
  /** In an independent table, the chance from 0 to 1 that a roll has it. Defaults to 1. */
  readonly chance?: number;
}

/** A named list of what may drop. */
export interface LootTableDef {
  readonly id: string;
  /** A roll of a `"weighted"` table, the default, picks one entry. One of an `"independent"` table tries each. */
  readonly mode?: "weighted" | "independent";
  /** Defaults to 1. */
  readonly rolls?: number;
  readonly entries: readonly LootEntry[];
}

const SOURCES = ["item", "currency", "table", "generate"] as const;
const MAX_COUNT = 1e9;

/**
 * Checks a loot table and gives it back. `createLootRegistry` then checks the items and tables that it names.
 * @capability Say what a monster or a chest drops
 */
export function lootTable(def: LootTableDef): LootTableDef {
  const path = pathOf(checkString("A loot table's id", def?.id));
  checkOptions(path, def, ["id", "mode", "rolls", "entries"]);
  const isWeighted = checkChoice(`${path}.mode`, def.mode ?? "weighted", ["weighted", "independent"]) === "weighted";
  checkWhole(`${path}.rolls`, def.rolls ?? 1, 1, MAX_COUNT);
  if (checkList(`${path}.entries`, def.entries).length === 0) throw new TypeError(`${path}.entries is empty.`);
  for (const [index, entry] of def.entries.entries()) checkEntry(`${path}.entries[${index}]`, entry, isWeighted);
  if (isWeighted && def.entries.every(({ weight }) => weight === 0))
    throw new RangeError(`${path}.entries has no weight above zero.`);
  return def;
}

/** How errors name a table. */
export function pathOf(tableId: string): string {
  return `lootTable(${JSON.stringify(tableId)})`;
}

/** The least and the most of an entry. */
export function countRange({ count = 1 }: LootEntry): readonly [min: number, max: number] {
  return Array.isArray(count) ? [count[0], count[1]] : [count as number, count as number];
}

function checkEntry(path: string, entry: LootEntry, isWeighted: boolean): void {
  checkOptions(path, entry, [...SOURCES, "count", isWeighted ? "weight" : "chance"]);
  const sources = SOURCES.filter((source) => entry[source] !== undefined);
  if (sources.length > 1) throw new TypeError(`${path} has both ${sources.join(" and ")}. Give each its own entry.`);
  for (const key of ["item", "table"] as const) if (entry[key] !== undefined) checkString(`${path}.${key}`, entry[key]);
  if (entry.currency !== undefined) currencyIdOf(entry.currency, `${path}.currency`);
  checkCallbacks(`${path}.`, entry, ["generate"]);
  const { weight = 1, chance = 1, count } = entry;
  checkNumber(`${path}.weight`, weight, 0, Number.MAX_SAFE_INTEGER);
  checkNumber(`${path}.chance`, chance, 0, 1);
  if (Array.isArray(count) && count.length !== 2) throw new TypeError(`${path}.count must be a number or [min, max].`);
  const [min, max] = countRange(entry);
  checkWhole(`${path}.count`, max, checkWhole(`${path}.count`, min, 0, MAX_COUNT), MAX_COUNT);
}
