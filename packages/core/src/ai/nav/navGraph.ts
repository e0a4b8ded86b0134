import { distanceBetween } from "../../math/vec3.js";
import type { NavMeshData } from "./navMeshData.js";
import { PolygonGrid, SNAP_DISTANCE, type Spot } from "./polygonGrid.js";
import { NONE, Polygons } from "./polygons.js";

/** One direction of a link, with its ends on the mesh. */
export interface Crossing {
  readonly id: string;
  readonly from: Spot;
  readonly to: Spot;
  readonly cost: number;
}

/** A mesh, indexed: its polygons, its links, and its islands, which are the parts that walking alone connects. */
export class NavGraph {
  readonly polygons: Polygons;
  readonly grid: PolygonGrid;
  readonly crossings: Crossing[] = [];
  /** By polygon, the indices of the crossings that start in it. */
  readonly exits: number[][];
  /** By polygon. An island is named after its first polygon. */
  readonly islands: Int32Array;
  private readonly bridges = new Map<number, Set<number>>();

  constructor(data: NavMeshData) {
    this.polygons = new Polygons(data);
    this.grid = new PolygonGrid(this.polygons);
    this.islands = islandsOf(this.polygons);
    this.exits = data.polygons.map(() => []);
    for (const [at, link] of (data.links ?? []).entries()) {
      const [from, to] = (["from", "to"] as const).map((end) => {
        const spot = this.grid.closest(link[end], SNAP_DISTANCE);
        if (spot) return { polygon: spot.polygon, point: Object.freeze(spot.point) };
        throw new RangeError(`navmesh.links[${at}].${end} ("${link.id}") is over ${SNAP_DISTANCE} m from the mesh.`);
      });
      const cost = link.cost ?? distanceBetween(from.point, to.point);
      this.addCrossing({ id: link.id, from, to, cost });
      if (link.twoWay ?? true) this.addCrossing({ id: link.id, from: to, to: from, cost });
    }
  }

  /** Whether any path leads from one polygon to another. It looks at islands and links, not at polygons. */
  connects(from: number, to: number): boolean {
    if (this.islands[from] === this.islands[to]) return true;
    const reached = new Set([this.islands[from]]);
    for (const island of reached) for (const other of this.bridges.get(island) ?? []) reached.add(other);
    return reached.has(this.islands[to]);
  }

  private addCrossing(crossing: Crossing): void {
    const island = this.islands[crossing.from.polygon];
    this.exits[crossing.from.polygon].push(this.crossings.length);
    this.crossings.push(crossing);
    this.bridges.set(island, (this.bridges.get(island) ?? new Set<number>()).add(this.islands[crossing.to.polygon]));
  }
}

function islandsOf({ count, first, twin, owner }: Polygons): Int32Array {
  const islands = new Int32Array(count).fill(NONE);
  for (let seed = 0; seed < count; seed++) {
    const open = [seed];
    for (const polygon of open) {
      if (islands[polygon] !== NONE) continue;
      islands[polygon] = seed;
      for (let edge = first[polygon]; edge < first[polygon + 1]; edge++) {
        if (twin[edge] !== NONE) open.push(owner[twin[edge]]);
      }
    }
  }
  return islands;
}
