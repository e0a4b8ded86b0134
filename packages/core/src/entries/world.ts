export { boxRegion, type Region } from "../gameplay/places/regions.js";
export * from "../gameplay/waves/createWaveRunner.js";
export {
  defineStructure,
  type FallenPart,
  type StructureContext,
  type StructureHandle,
  type StructureOptions,
} from "../movement/defineStructure.js";
export { Glide, type GlideConfig } from "../movement/traversal/glide.js";
export { Grapple, type GrappleConfig, type GrappleRope } from "../movement/traversal/grapple.js";
export { StructureGraph, type StructureSnapshot } from "../world/structure/structureGraph.js";
export type { StructurePart, StructurePartOptions } from "../world/structure/supports.js";
