import type { RuntimeChunkRow } from "../../persist/records/runtimeRows.js";
import { updateChunk } from "../runtime/chunkRows.js";
import type { GameRuntimeSnapshot } from "../runtime/snapshot.js";
import { cellKeyOf, groupByChunk, type TerritoryCell } from "./footprint.js";
import type { TerritoryRules } from "./territoryTypes.js";

/** Gives each chunk that holds some of the cells the fields that `change` makes from it and those cells. */
export function updateCells<TCell extends TerritoryCell>(
  rules: TerritoryRules,
  snapshot: GameRuntimeSnapshot,
  cells: readonly TCell[],
  change: (chunk: RuntimeChunkRow, cells: readonly TCell[]) => Partial<RuntimeChunkRow>,
): GameRuntimeSnapshot {
  let next = snapshot;
  for (const [chunkKey, held] of groupByChunk(cells, rules.chunkCells)) {
    next = updateChunk(next, chunkKey, (chunk) => ({ ...chunk, ...change(chunk, held) }));
  }
  return next;
}

/** A copy of a map by cell key, with entries for some more cells. */
export function withCells<TCell extends TerritoryCell, T>(
  map: Readonly<Record<string, T>> | undefined,
  cells: readonly TCell[],
  entryOf: (cell: TCell) => T,
): Record<string, T> {
  return { ...map, ...Object.fromEntries(cells.map((cell) => [cellKeyOf(cell), entryOf(cell)])) };
}

/** A copy of a map by cell key, without some cells. */
export function withoutCells<T>(
  map: Readonly<Record<string, T>> | undefined,
  cells: readonly TerritoryCell[],
): Record<string, T> {
  const gone = new Set(cells.map(cellKeyOf));
  return Object.fromEntries(Object.entries(map ?? {}).filter(([key]) => !gone.has(key)));
}
