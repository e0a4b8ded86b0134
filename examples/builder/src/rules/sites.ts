import type { RuntimeObjectRow, RuntimePlayerRow } from "@jgengine/core/runtime/snapshot";
import {
  defineTerritory,
  type Footprint,
  type TerritoryCell,
  type TerritoryView,
} from "@jgengine/core/world/territory";
import { BUILDINGS, type Kind } from "./catalog.js";
import { coins, estateOf } from "./estate.js";
import { groundAt } from "./terrain.js";

export const CHUNK_SIZE = 16;
/** How many cells away a neighbour still counts. */
export const REACH = 2;

export const land = defineTerritory({
  chunkSize: CHUNK_SIZE,
  currency: coins,
  price: (cell, ownedCount) => (groundAt(cell) === "water" ? null : 2 + ownedCount * 0.25),
  refundRate: 0.5,
  maxCellsPerPlayer: 400,
  maxFootprintSide: 8,
});

/** A building, and its first cell. */
export interface Site extends TerritoryCell {
  readonly kind: Kind;
}

/** What the game keeps in a building's `flags`. Its income is fixed when it is built. */
export type Deed = { readonly builderId: string; readonly income: number; readonly cost: number };

export function deedOf(building: RuntimeObjectRow): Deed {
  return building.flags as Deed;
}

/** The cells under a building, and `margin` more each way. */
export function footprintOf({ kind, x, z }: Site, margin = 0): Required<Footprint> {
  const side = BUILDINGS[kind].side + 2 * margin;
  return { x: x - margin, z: z - margin, width: side, depth: side };
}

export function cellsIn({ x, z, width, depth }: Required<Footprint>): TerritoryCell[] {
  return Array.from({ length: width * depth }, (_, i) => ({ x: x + (i % width), z: z + Math.floor(i / width) }));
}

export function suitsGround(site: Site): boolean {
  return cellsIn(footprintOf(site)).every((cell) => BUILDINGS[site.kind].standsOn.includes(groundAt(cell)));
}

/** What a player's next building of a kind costs, without its land. */
export function costOf(player: RuntimePlayerRow, kind: Kind): number {
  let { cost } = BUILDINGS[kind];
  for (let count = estateOf(player).built[kind] ?? 0; count > 0; count--) cost *= 1.18;
  return Math.round(cost);
}

export interface Appraisal {
  readonly income: number;
  /** The neighbours that count. */
  readonly bonuses: readonly (TerritoryCell & { readonly amount: number })[];
}

/** What a building would earn on a site. */
export function appraise(view: Pick<TerritoryView, "chunks">, site: Site): Appraisal {
  const { income, neighbours, side } = BUILDINGS[site.kind];
  const isUnder = ({ x, z }: TerritoryCell): boolean =>
    x >= site.x && x < site.x + side && z >= site.z && z < site.z + side;
  const counted = new Set<RuntimeObjectRow>();
  const bonuses = cellsIn(footprintOf(site, REACH)).flatMap((cell) => {
    const building = land.objectAt(view, cell);
    if (isUnder(cell) || (building && counted.has(building))) return [];
    if (building) counted.add(building);
    const amount = neighbours[building ? (building.catalogId as Kind) : groundAt(cell)];
    return amount ? [{ ...cell, amount }] : [];
  });
  return {
    income: Math.max(
      0,
      bonuses.reduce((sum, { amount }) => sum + amount, income),
    ),
    bonuses,
  };
}
