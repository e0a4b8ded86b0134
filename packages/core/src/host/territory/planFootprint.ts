import { checkNumber } from "../../base/checkOptions.js";
import { getOwn } from "../../codec/plainValue.js";
import { balanceAfter, roundCurrency } from "../../gameplay/currency.js";
import type { RuntimePlayerRow } from "../../persist/records/runtimeRows.js";
import { balanceOf } from "../runtime/playerWallet.js";
import { roleOn } from "./buildRoles.js";
import { cellKeyOf, cellsOf, chunkKeyOfCell, readFootprint, type TerritoryCell } from "./footprint.js";
import type {
  ClaimedCell,
  FootprintPlan,
  PlannedCell,
  TerritoryRefusal,
  TerritoryRules,
  TerritoryView,
} from "./territoryTypes.js";

/** The refusal of what is not a footprint. */
export function invalidFootprint({ maxFootprintSide }: TerritoryRules): TerritoryRefusal {
  const detail = `expected whole numbers x and z, and a width and depth from 1 to ${maxFootprintSide}`;
  return { reason: "invalid-footprint", detail };
}

/** Null if nobody owns it. */
export function claimAt(
  rules: TerritoryRules,
  { chunks }: Pick<TerritoryView, "chunks">,
  cell: TerritoryCell,
): ClaimedCell | null {
  const chunk = getOwn(chunks, chunkKeyOfCell(cell, rules.chunkCells));
  const key = cellKeyOf(cell);
  const ownerId = getOwn(chunk?.territory, key);
  if (ownerId === undefined) return null;
  const { claimedAt = 0, costPaid = 0 } = getOwn(chunk?.territoryReceipts, key) ?? {};
  return { ownerId, claimedAt, costPaid, occupiedBy: getOwn(chunk?.territoryOccupants, key) ?? null };
}

/** Prices and checks a footprint. Pages and hosts both call it, so a preview says what the command will. */
export function planFootprint(
  rules: TerritoryRules,
  view: TerritoryView,
  userId: string,
  input: unknown,
  purpose: "claim" | "place",
): FootprintPlan {
  const footprint = readFootprint(input, rules.maxFootprintSide);
  if (!footprint) return { cells: [], cost: 0, refusal: invalidFootprint(rules) };
  const player = getOwn(view.players, userId);
  if (!player) throw new Error(`Planning a footprint needs the row of the player ${JSON.stringify(userId)}.`);

  let ownedCount = player.territoryOwnedCount ?? 0;
  const cells = cellsOf(footprint).map((cell): PlannedCell => {
    const claim = claimAt(rules, view, cell);
    if (claim) {
      const role = roleOn(view, claim.ownerId, userId);
      if (role === "viewer" || (role === "editor" && purpose === "claim"))
        return { ...cell, status: "taken", price: 0 };
      if (claim.occupiedBy && purpose === "place") return { ...cell, status: "occupied", price: 0 };
      return { ...cell, status: role === "owner" ? "owned" : "shared", price: 0 };
    }
    const price = rules.price(cell, ownedCount);
    if (price === null) return { ...cell, status: "not-for-sale", price: 0 };
    ownedCount++;
    return { ...cell, status: "free", price: rounded(rules, checkNumber(`The price of ${cellKeyOf(cell)}`, price, 0)) };
  });
  const cost = cells.reduce((sum, { price }) => rounded(rules, sum + price), 0);
  return { cells, cost, refusal: obstacleIn(cells) ?? shortfallOf(rules, player, ownedCount, cost) };
}

/** An amount in the currency of land. */
function rounded({ currency }: TerritoryRules, amount: number): number {
  if (currency) return roundCurrency(currency, amount);
  if (amount === 0) return 0;
  throw new TypeError(`Land has a price of ${amount}, but defineTerritory was given no currency.`);
}

const OBSTACLES = [
  ["taken", "cell-taken"],
  ["occupied", "cell-occupied"],
  ["not-for-sale", "not-for-sale"],
] as const;

function obstacleIn(cells: readonly PlannedCell[]): TerritoryRefusal | null {
  for (const [status, reason] of OBSTACLES) {
    const cell = cells.find((other) => other.status === status);
    if (cell) return { reason, detail: cellKeyOf(cell) };
  }
  return null;
}

function shortfallOf(
  { currency, maxCellsPerPlayer }: TerritoryRules,
  player: RuntimePlayerRow,
  ownedAfter: number,
  cost: number,
): TerritoryRefusal | null {
  // One who is over a limit that has since been lowered may still build on what they have.
  if (ownedAfter > Math.max(maxCellsPerPlayer, player.territoryOwnedCount ?? 0)) return { reason: "territory-limit" };
  const left = currency ? balanceAfter(currency, balanceOf(player, currency), -1, cost) : 0;
  return typeof left === "number" ? null : { reason: "insufficient-funds" };
}
