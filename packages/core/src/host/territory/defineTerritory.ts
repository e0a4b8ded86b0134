import { checkCallbacks, checkChoice, checkNumber, checkOptions } from "../../base/checkOptions.js";
import { defineCurrency } from "../../gameplay/currency.js";
import type { RuntimeObjectRow } from "../../persist/records/runtimeRows.js";
import { DEFAULT_CHUNK_SIZE } from "../../state/chunks.js";
import type { GameRuntimeSnapshot } from "../runtime/snapshot.js";
import { type BuildRoles, isUserId, roleOn, rolesKeyOf, rolesOf, setRole } from "./buildRoles.js";
import { buyPlan, release } from "./claims.js";
import { cellsOf, type Footprint, groupByChunk, readFootprint, type TerritoryCell } from "./footprint.js";
import { objectAt, type Placement, place, remove } from "./placement.js";
import { claimAt, planFootprint } from "./planFootprint.js";
import type {
  BuildRole,
  ClaimedCell,
  FootprintPlan,
  TerritoryConfig,
  TerritoryRefusal,
  TerritoryRules,
  TerritoryView,
} from "./territoryTypes.js";

type Chunks = Pick<TerritoryView, "chunks">;
type Change = GameRuntimeSnapshot | TerritoryRefusal;
type Scope = { players: "actor"; chunkKeys: string[] };

/**
 * Land in a command world. It holds no state. A change gives a new snapshot or a refusal, either of which a command can
 * return. Footprints, and the users and role of `setRole`, are checked, so they may come straight from a client.
 */
export interface Territory {
  /** The scope of a command that claims, places, removes or releases: the footprint's chunks and the user's roles. */
  scope(footprint: Footprint, userId: string): Scope;
  /**
   * What `claim` would do, or by default `place`. The view needs the user's row, and the chunks of `scope`.
   * @capability Preview the cost of building
   */
  plan(view: TerritoryView, userId: string, footprint: Footprint, purpose?: "claim" | "place"): FootprintPlan;
  /** Buys every cell that the user does not own yet, or none. */
  claim(snapshot: GameRuntimeSnapshot, userId: string, footprint: Footprint, nowMs: number): Change;
  /** Builds on land that the user may edit, and buys whatever of it is free, or does neither. */
  place(snapshot: GameRuntimeSnapshot, userId: string, footprint: Footprint, what: Placement, nowMs: number): Change;
  /** Takes down the object with exactly this footprint, if the user may edit any cell under it. */
  remove(snapshot: GameRuntimeSnapshot, userId: string, footprint: Footprint): Change;
  /** Gives up cells that the user owns and that nothing stands on, for a share of what they cost. */
  release(snapshot: GameRuntimeSnapshot, userId: string, footprint: Footprint): Change;

  /** A cell's owner and receipt, or null if it is free or its chunk is not in the view. */
  claimAt(view: Chunks, cell: TerritoryCell): ClaimedCell | null;
  /** The object that covers a cell. It is a row of the chunk of its first cell, which the view must have too. */
  objectAt(view: Chunks, cell: TerritoryCell): RuntimeObjectRow | null;

  /** The scope of a command that calls `setRole` on these users. Its `chunkKeys` are where their roles are kept. */
  roleScope(...userIds: string[]): Scope;
  /**
   * Sets what a user may do on all of an owner's land, with either of them offline. Pass the actor as the owner. An
   * owner has at most 32 editors, and a user edits for at most 256 owners.
   * @capability Let a friend build on my land
   */
  setRole(snapshot: GameRuntimeSnapshot, ownerId: string, userId: string, role: Exclude<BuildRole, "owner">): Change;
  /** What a user may do on an owner's land. It reads only the user's roles. */
  roleOn(view: Chunks, ownerId: string, userId: string): BuildRole;
  /** Who may build on a user's land, and on whose land they may. */
  rolesOf(view: Chunks, userId: string): BuildRoles;
}

/**
 * Declares how land is divided and sold.
 * @capability Let players claim land and build on it
 */
export function defineTerritory(config: TerritoryConfig = {}): Territory {
  const rules = checkTerritory(config);
  const roleScope: Territory["roleScope"] = (...userIds) => ({
    players: "actor",
    chunkKeys: [...new Set(userIds.filter(isUserId).map(rolesKeyOf))],
  });
  return {
    scope(input, userId) {
      // What is not a footprint needs no land: the change that follows refuses it.
      const footprint = readFootprint(input, rules.maxFootprintSide);
      const land = groupByChunk(footprint ? cellsOf(footprint) : [], rules.chunkCells).keys();
      return { players: "actor", chunkKeys: [...land, ...roleScope(userId).chunkKeys] };
    },
    plan: (view, userId, footprint, purpose = "place") =>
      planFootprint(rules, view, userId, footprint, checkChoice("purpose", purpose, ["claim", "place"])),
    claim: (snapshot, userId, footprint, nowMs) =>
      buyPlan(rules, snapshot, userId, planFootprint(rules, snapshot, userId, footprint, "claim"), nowMs),
    place: (...args) => place(rules, ...args),
    remove: (...args) => remove(rules, ...args),
    release: (...args) => release(rules, ...args),
    claimAt: (view, cell) => claimAt(rules, view, cell),
    objectAt: (view, cell) => objectAt(rules, view, cell),
    roleScope,
    setRole,
    roleOn,
    rolesOf,
  };
}

const OPTIONS: readonly (keyof TerritoryConfig)[] = [
  "cellSize",
  "chunkSize",
  "currency",
  "price",
  "refundRate",
  "maxCellsPerPlayer",
  "maxFootprintSide",
];

function checkTerritory(config: TerritoryConfig): TerritoryRules {
  checkOptions("defineTerritory", config, OPTIONS);
  checkCallbacks("", config, ["price"]);
  const { cellSize = 1, chunkSize = DEFAULT_CHUNK_SIZE, currency, price = () => 0 } = config;
  const chunkCells = checkNumber("chunkSize", chunkSize) / checkNumber("cellSize", cellSize, Number.MIN_VALUE);
  if (!Number.isInteger(chunkCells) || chunkCells < 1) {
    throw new RangeError(`chunkSize, ${chunkSize}, must be a whole number of cells of ${cellSize}.`);
  }
  return {
    cellSize,
    chunkCells,
    currency: currency === undefined ? undefined : defineCurrency(currency),
    price,
    refundRate: checkNumber("refundRate", config.refundRate ?? 0, 0, 1),
    maxCellsPerPlayer: checkNumber("maxCellsPerPlayer", config.maxCellsPerPlayer ?? 4096, 1),
    maxFootprintSide: checkNumber("maxFootprintSide", config.maxFootprintSide ?? 16, 1, 64),
  };
}
