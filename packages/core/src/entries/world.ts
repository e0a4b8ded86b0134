export { StructureGraph, type StructureSnapshot } from "../world/structure/structureGraph.js";
export type { StructurePart, StructurePartOptions } from "../world/structure/supports.js";
