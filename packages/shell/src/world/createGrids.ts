import type { PlotsWorldFeature, TilemapWorldFeature, VoxelWorldFeature } from "@jgengine/core/world/features";
import type { GroundMesh } from "@jgengine/core/world/ground";
import { Group, type Material, type Mesh, MeshLambertMaterial } from "three";
import { meshOf } from "../render/createGround.js";
import type { Layer } from "../render/layer.js";
import type { WorldDrawing } from "./worldLayers.js";

/** By tier: the metres within which chunks are drawn, and how many new ones a frame makes. */
const BUDGETS = { low: [96, 1], medium: [144, 2], high: [208, 3] } as const;
/** Chunks this near the camera or the player are made at once, so that nobody stands on nothing. */
const AT_ONCE = 24;

interface DrawnChunk {
  readonly column: number;
  readonly row: number;
  readonly revision: number;
  readonly mesh: Mesh;
}

function solidMesh(mesh: GroundMesh, material: Material): Mesh {
  return Object.assign(meshOf(mesh, material), { castShadow: true });
}

/** Draws a tilemap or plots, as one mesh. */
export function createSlabs([world]: readonly (TilemapWorldFeature | PlotsWorldFeature)[]): Layer {
  const material = new MeshLambertMaterial({ vertexColors: true });
  const object = Object.assign(solidMesh(world.mesh(), material), { name: world.kind });
  return {
    object,
    update() {},
    dispose() {
      object.geometry.dispose();
      material.dispose();
    },
  };
}

/** Draws the chunks of a voxel world about the camera, nearest first, and meshes one again when its blocks change. */
export function createVoxels([world]: readonly VoxelWorldFeature[], { ctx, playable }: WorldDrawing): Layer {
  const { chunkSize, bounds: { w, d } = { w: Infinity, d: Infinity } } = world;
  const material = new MeshLambertMaterial({ vertexColors: true });
  const object = Object.assign(new Group(), { name: "voxel" });
  const drawn = new Map<string, DrawnChunk>();
  /** The view for which no chunk is missing. */
  let complete = "";

  function drop(key: string): void {
    drawn.get(key)?.mesh.removeFromParent().geometry.dispose();
    drawn.delete(key);
  }

  function build(column: number, row: number): void {
    const mesh = solidMesh(world.meshChunk(ctx, column, row), material);
    mesh.position.set(column * chunkSize, 0, row * chunkSize);
    drop(`${column},${row}`);
    drawn.set(`${column},${row}`, { column, row, mesh, revision: world.revisionOf(ctx, column, row) });
    object.add(mesh);
  }

  return {
    object,
    update({ camera, focus, graphics }) {
      const [distance, perFrame] = BUDGETS[graphics.tier];
      const reach = Math.ceil(Math.min(distance, playable.presentation.environment.fogFar) / chunkSize) + 1;
      const centres = [camera.position, focus].map(({ x, z }) => [x, z].map((at) => Math.floor(at / chunkSize)));
      const awayOf = (column: number, row: number): number =>
        Math.min(...centres.map(([x, z]) => Math.hypot(column - x, row - z)));
      for (const { column, row, revision } of [...drawn.values()]) {
        if (revision !== world.revisionOf(ctx, column, row)) build(column, row);
      }
      const view = `${centres} ${reach}`;
      if (view === complete) return;

      for (const [key, { column, row }] of drawn) if (awayOf(column, row) > reach + 1) drop(key);
      const missing = new Map<string, { column: number; row: number; away: number }>();
      for (const [x, z] of centres) {
        for (let row = z - reach; row <= z + reach; row++) {
          for (let column = x - reach; column <= x + reach; column++) {
            const [key, away] = [`${column},${row}`, awayOf(column, row)];
            const isInside = isWithin(column, w / chunkSize) && isWithin(row, d / chunkSize);
            if (isInside && away <= reach && !drawn.has(key)) missing.set(key, { column, row, away });
          }
        }
      }
      const due = [...missing.values()]
        .sort((a, b) => a.away - b.away)
        .filter(({ away }, at) => at < perFrame || away * chunkSize <= AT_ONCE);
      for (const { column, row } of due) build(column, row);
      complete = due.length === missing.size ? view : "";
    },
    dispose() {
      for (const key of drawn.keys()) drop(key);
      material.dispose();
    },
  };
}

/** Whether a chunk reaches into a side of some chunks, which is centred on the origin. */
function isWithin(index: number, side: number): boolean {
  return index + 1 > -side / 2 && index < side / 2;
}
