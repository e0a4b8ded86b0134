import { flat, seededRng } from "@jgengine/core";
import type { NavMeshData, SolidBox } from "@jgengine/core/nav/navMesh";
import { bakeNavMesh } from "@jgengine/navbake";
import {
  addTile,
  buildTile,
  createNavMesh,
  type NavMesh,
  polygonsToNavMeshTilePolys,
  polysToTileDetailMesh,
} from "navcat";

const SIDE = 120;
const WALLS = 260;

/** Level ground with seeded, turned walls. */
export function bakeTown(): Promise<NavMeshData> {
  const rng = seededRng("town");
  const objects = Array.from(
    { length: WALLS },
    (): SolidBox => ({
      position: [(rng() - 0.5) * SIDE, 0, (rng() - 0.5) * SIDE],
      size: [1 + 8 * rng(), 3, 0.4 + 0.6 * rng()],
      rotationY: Math.PI * rng(),
    }),
  );
  return bakeNavMesh({ terrain: flat({ bounds: { w: SIDE, d: SIDE } }), objects });
}

/** The same polygons as one tile of navcat's. */
export function toNavcat({ vertices, polygons }: NavMeshData): NavMesh {
  const bounds: [number, number, number, number, number, number] = [-SIDE / 2, -1, -SIDE / 2, SIDE / 2, 4, SIDE / 2];
  const outlines = polygons.map((corners) => ({ vertices: [...corners], area: 0, flags: 1 }));
  const tile = polygonsToNavMeshTilePolys(outlines, [...vertices], 0, bounds);
  const mesh = Object.assign(createNavMesh(), { tileWidth: SIDE, tileHeight: SIDE, origin: bounds.slice(0, 3) });
  const cells = { cellSize: 0.175, cellHeight: 0.05, walkableHeight: 1.8, walkableRadius: 0.35, walkableClimb: 0.4 };
  const place = { bounds, tileX: 0, tileY: 0, tileLayer: 0 };
  addTile(mesh, buildTile({ ...tile, ...polysToTileDetailMesh(tile.polys), ...cells, ...place }));
  return mesh;
}
