import { checkNumber } from "../../base/checkOptions.js";
import { chargePlayer, grantPlayer } from "../runtime/playerWallet.js";
import { type GameRuntimeSnapshot, updatePlayer } from "../runtime/snapshot.js";
import { cellKeyOf, cellsOf, groupByChunk, readFootprint } from "./footprint.js";
import { claimAt, invalidFootprint } from "./planFootprint.js";
import type { FootprintPlan, TerritoryRefusal, TerritoryRules } from "./territoryTypes.js";
import { updateCells, withCells, withoutCells } from "./updateCells.js";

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

  const next = updateCells(rules, paid, bought, (chunk, cells) => ({
    territory: withCells(chunk.territory, cells, () => userId),
    territoryReceipts: withCells(chunk.territoryReceipts, cells, ({ price }) => ({
      claimedAt: nowMs,
      costPaid: price,
    })),
  }));
  const chunkKeys = groupByChunk(bought, rules.chunkCells).keys();
  return updatePlayer(next, userId, (player) => ({
    ...player,
    territoryOwnedCount: (player.territoryOwnedCount ?? 0) + bought.length,
    ownedTerritoryChunkKeys: [...new Set([...(player.ownedTerritoryChunkKeys ?? []), ...chunkKeys])],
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

  const next = updateCells(rules, paid, released, (chunk, cells) => ({
    territory: withoutCells(chunk.territory, cells),
    territoryReceipts: withoutCells(chunk.territoryReceipts, cells),
  }));
  const vacated = [...groupByChunk(released, rules.chunkCells).keys()].filter(
    (chunkKey) => !Object.values(next.chunks[chunkKey].territory ?? {}).includes(userId),
  );
  return updatePlayer(next, userId, (player) => ({
    ...player,
    territoryOwnedCount: Math.max(0, (player.territoryOwnedCount ?? 0) - released.length),
    ownedTerritoryChunkKeys: (player.ownedTerritoryChunkKeys ?? []).filter((key) => !vacated.includes(key)),
  }));
}
