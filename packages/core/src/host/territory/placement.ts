// An object is a row of the chunk that holds its footprint's first cell. Every cell that it covers, in whichever chunk,
// records the whole footprint, so checking a cell never needs a neighbouring chunk.

import { checkOptions, checkString } from "../../base/checkOptions.js";
import { getOwn } from "../../codec/plainValue.js";
import type { RuntimeObjectRow } from "../../persist/records/runtimeRows.js";
import type { GameRuntimeSnapshot } from "../runtime/snapshot.js";
import { roleOn } from "./buildRoles.js";
import { buyPlan } from "./claims.js";
import { cellKeyOf, cellsOf, chunkKeyOfCell, readFootprint, type TerritoryCell } from "./footprint.js";
import { claimAt, invalidFootprint, planFootprint } from "./planFootprint.js";
import type { TerritoryRefusal, TerritoryRules, TerritoryView } from "./territoryTypes.js";
import { updateCells, withCells, withoutCells } from "./updateCells.js";

/** What to build. Its id and position follow from its footprint. */
export type Placement = Pick<RuntimeObjectRow, "catalogId" | "rotationY" | "flags">;

/** Buys what is free of a footprint, and puts an object on its middle. */
export function place(
  rules: TerritoryRules,
  snapshot: GameRuntimeSnapshot,
  userId: string,
  input: unknown,
  placement: Placement,
  nowMs: number,
): GameRuntimeSnapshot | TerritoryRefusal {
  const footprint = readFootprint(input, rules.maxFootprintSide);
  if (!footprint) return invalidFootprint(rules);
  checkOptions("place", placement, ["catalogId", "rotationY", "flags"]);
  const { catalogId, rotationY, flags } = placement;
  const bought = buyPlan(rules, snapshot, userId, planFootprint(rules, snapshot, userId, footprint, "place"), nowMs);
  if ("reason" in bought) return bought;

  const { x, z, width, depth } = footprint;
  const object: RuntimeObjectRow = {
    instanceId: instanceIdAt(footprint),
    catalogId: checkString("catalogId", catalogId),
    position: [(x + width / 2) * rules.cellSize, 0, (z + depth / 2) * rules.cellSize],
    ...(rotationY !== undefined && { rotationY }),
    ...(flags && { flags }),
  };
  const home = chunkKeyOfCell(footprint, rules.chunkCells);
  return updateCells(rules, bought, cellsOf(footprint), (chunk, cells) => ({
    objects: chunk.chunkKey === home ? [...chunk.objects, object] : chunk.objects,
    territoryOccupants: withCells(chunk.territoryOccupants, cells, () => footprint),
  }));
}

/** Takes down the object that has exactly this footprint. The land stays its owners'. */
export function remove(
  rules: TerritoryRules,
  snapshot: GameRuntimeSnapshot,
  userId: string,
  input: unknown,
): GameRuntimeSnapshot | TerritoryRefusal {
  const footprint = readFootprint(input, rules.maxFootprintSide);
  if (!footprint) return invalidFootprint(rules);
  const standing = claimAt(rules, snapshot, footprint)?.occupiedBy;
  if (!(["x", "z", "width", "depth"] as const).every((field) => standing?.[field] === footprint[field])) {
    return { reason: "nothing-there" };
  }
  // A right to one cell is enough. Otherwise an object across two players' land could come to be nobody's to remove.
  const covered = cellsOf(footprint);
  const claims = covered.map((cell) => claimAt(rules, snapshot, cell));
  if (!claims.some((claim) => claim && roleOn(snapshot, claim.ownerId, userId) !== "viewer")) {
    return { reason: "not-allowed" };
  }
  return updateCells(rules, snapshot, covered, (chunk, cells) => ({
    objects: chunk.objects.filter(({ instanceId }) => instanceId !== instanceIdAt(footprint)),
    territoryOccupants: withoutCells(chunk.territoryOccupants, cells),
  }));
}

/** The object that covers a cell, if the view has the chunk of that object's first cell. */
export function objectAt(
  rules: TerritoryRules,
  view: Pick<TerritoryView, "chunks">,
  cell: TerritoryCell,
): RuntimeObjectRow | null {
  const footprint = claimAt(rules, view, cell)?.occupiedBy;
  if (!footprint) return null;
  const home = getOwn(view.chunks, chunkKeyOfCell(footprint, rules.chunkCells));
  const id = instanceIdAt(footprint);
  return home?.objects.find(({ instanceId }) => instanceId === id) ?? null;
}

function instanceIdAt(first: TerritoryCell): string {
  return `cell:${cellKeyOf(first)}`;
}
