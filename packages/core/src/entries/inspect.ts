export { collidersNear, type PlacedCollider } from "../devtools/watching/collidersNear.js";
export { type EntityReport, inspectEntity } from "../devtools/watching/inspectEntity.js";
export {
  type NavMeshLines,
  navMeshesOf,
  navMeshLines,
  type ViewCell,
  viewCellsOf,
  viewerOf,
} from "../devtools/watching/outlines.js";
export { type WorldWatch, watchWorld } from "../devtools/watching/watchWorld.js";
