import { checkNumber } from "../../base/checkOptions.js";
import { getOwn } from "../../codec/plainValue.js";
import { updateChunk } from "../runtime/chunkRows.js";
import { chargePlayer, grantPlayer } from "../runtime/playerWallet.js";
import { type GameRuntimeSnapshot, updatePlayer } from "../runtime/snapshot.js";
import { cellKeyOf, cellsOf, groupByChunk, readFootprint, type TerritoryCell } from "./footprint.js";
import { claimAt, invalidFootprint } from "./planFootprint.js";
import type { FootprintPlan, TerritoryRefusal, TerritoryRules } from "./territoryTypes.js";

/** Buys the free cells of a plan, or gives its refusal. */
export function buyPlan(
  rules: TerritoryRules,
  snapshot: GameRuntimeSnapshot,
  userId: string,
  plan: FootprintPlan,
  nowMs: number,
): GameRuntimeSnapshot | TerritoryRefusal {
  checkNumber("nowMs", nowMs);
  if (plan.refusal) return plan.refusal;
  const bought = plan.cells.filter(({ status }) => status === "free");
  if (bought.length === 0) return snapshot;
  const paid = rules.currency ? chargePlayer(snapshot, userId, rules.currency, plan.cost) : snapshot;
  if ("reason" in paid) return paid;

  const groups = groupByChunk(bought, rules.chunkCells);
  let next = paid;
  for (const [chunkKey, cells] of groups) {
    next = updateChunk(next, chunkKey, (chunk) => ({
      ...chunk,
      territory: withCells(chunk.territory, cells, () => userId),
      territoryReceipts: withCells(chunk.territoryReceipts, cells, ({ price }) => ({
        claimedAt: nowMs,
        costPaid: price,
      })),
    }));
  }
  return updatePlayer(next, userId, (player) => ({
    ...player,
    territoryOwnedCount: (player.territoryOwnedCount ?? 0) + bought.length,
    ownedTerritoryChunkKeys: [...new Set([...(player.ownedTerritoryChunkKeys ?? []), ...groups.keys()])],
  }));
}

/** Gives up a footprint, all of which must be the user's and clear. */
export function release(
  rules: TerritoryRules,
  snapshot: GameRuntimeSnapshot,
  userId: string,
  input: unknown,
): GameRuntimeSnapshot | TerritoryRefusal {
  const footprint = readFootprint(input, rules.maxFootprintSide);
  if (!footprint) return invalidFootprint(rules);
  const released = cellsOf(footprint);
  let refund = 0;
  for (const cell of released) {
    const claim = claimAt(rules, snapshot, cell);
    if (claim?.ownerId !== userId) return { reason: "not-owner", detail: cellKeyOf(cell) };
    if (claim.occupiedBy) return { reason: "cell-occupied", detail: cellKeyOf(cell) };
    refund += claim.costPaid * rules.refundRate;
  }
  const paid = rules.currency ? grantPlayer(snapshot, userId, rules.currency, refund) : snapshot;
  if ("reason" in paid) return paid;

  const vacated = new Set<string>();
  let next = paid;
  for (const [chunkKey, cells] of groupByChunk(released, rules.chunkCells)) {
    next = updateChunk(next, chunkKey, (chunk) => ({
      ...chunk,
      territory: withoutCells(chunk.territory, cells),
      territoryReceipts: withoutCells(chunk.territoryReceipts, cells),
    }));
    if (!Object.values(getOwn(next.chunks, chunkKey)?.territory ?? {}).includes(userId)) vacated.add(chunkKey);
  }
  return updatePlayer(next, userId, (player) => ({
    ...player,
    territoryOwnedCount: Math.max(0, (player.territoryOwnedCount ?? 0) - released.length),
    ownedTerritoryChunkKeys: (player.ownedTerritoryChunkKeys ?? []).filter((key) => !vacated.has(key)),
  }));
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
