import type { CurrencyDefinition, WalletRefusal } from "../../gameplay/currency.js";
import type { RuntimeChunkRow, RuntimePlayerRow } from "../../persist/records/runtimeRows.js";
import type { Footprint, TerritoryCell } from "./footprint.js";

/** What someone may do on a player's land. An editor may build and remove, and a viewer may only look. */
export type BuildRole = "owner" | "editor" | "viewer";

/** How land is divided and sold. Changing either size moves cells between chunks, so fix them before the first save. */
export interface TerritoryConfig {
  /** The side of a cell in metres. Defaults to 1. */
  readonly cellSize?: number;
  /** The side of a chunk in metres, a whole number of cells. Defaults to 64. */
  readonly chunkSize?: number;
  /** What land is paid in. Without it, land is free. */
  readonly currency?: CurrencyDefinition;
  /** What a cell costs a player who owns `ownedCount` cells, or null if nobody may have it. Defaults to 0. */
  price?(cell: TerritoryCell, ownedCount: number): number | null;
  /** The share of what a cell cost that releasing it gives back, from 0 to 1. Defaults to 0. */
  readonly refundRate?: number;
  /** The most cells that one player may own. Defaults to 4,096. */
  readonly maxCellsPerPlayer?: number;
  /** The longest side of a footprint in cells, at most 64. Defaults to 16. */
  readonly maxFootprintSide?: number;
}

/** A config with its defaults. */
export type TerritoryRules = Required<Omit<TerritoryConfig, "currency" | "chunkSize">> &
  Pick<TerritoryConfig, "currency"> & { readonly chunkCells: number };

/** The rows that territory reads. A command's snapshot is one, and a page makes one of the rows that it is sent. */
export interface TerritoryView {
  readonly chunks: Readonly<Record<string, RuntimeChunkRow>>;
  readonly players: Readonly<Record<string, RuntimePlayerRow>>;
}

/** Why territory was left as it was. */
export interface TerritoryRefusal {
  readonly reason:
    | WalletRefusal["reason"]
    | "invalid-footprint"
    | "not-for-sale"
    | "cell-taken"
    | "cell-occupied"
    | "territory-limit"
    | "not-owner"
    | "not-allowed"
    | "nothing-there"
    | "invalid-user"
    | "invalid-role"
    | "too-many-roles";
  readonly detail?: string;
}

/** A cell that somebody owns. */
export interface ClaimedCell {
  readonly ownerId: string;
  /** Milliseconds since 1970. */
  readonly claimedAt: number;
  readonly costPaid: number;
  /** All the cells of the object that covers this one, which is what `remove` takes. */
  readonly occupiedBy: Required<Footprint> | null;
}

/** One cell of a plan. */
export interface PlannedCell extends TerritoryCell {
  /** `shared` land is another player's, who made this one an editor. The last three refuse the plan. */
  readonly status: "free" | "owned" | "shared" | "taken" | "occupied" | "not-for-sale";
  /** Zero unless it is free. */
  readonly price: number;
}

/** What claiming or building on a footprint would come to. */
export interface FootprintPlan {
  readonly cells: readonly PlannedCell[];
  /** The sum of the prices. */
  readonly cost: number;
  /** Null if it can be done. */
  readonly refusal: TerritoryRefusal | null;
}
