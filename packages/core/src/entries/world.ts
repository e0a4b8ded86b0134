export { boxRegion, type Region } from "../gameplay/places/regions.js";
export * from "../gameplay/waves/createWaveRunner.js";
export { StructureGraph, type StructureSnapshot } from "../world/structure/structureGraph.js";
export type { StructurePart, StructurePartOptions } from "../world/structure/supports.js";
