export { GroundPaint, type GroundPatch } from "../world/ground/groundPaint.js";
export { GroundTree, type GroundTreeOptions } from "../world/ground/groundTree.js";
export {
  CHUNK_CELLS,
  type GroundChunk,
  type GroundColorAt,
  type GroundMesh,
  type GroundPlace,
  type GroundSource,
  meshGround,
} from "../world/ground/meshGround.js";
export { padPatches, roadPatches } from "../world/ground/paving.js";
export { terrainColors } from "../world/ground/terrainColors.js";
export type { TerrainDetail } from "../world/ground/terrainDetail.js";
