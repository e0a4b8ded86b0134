export { bakeNavMesh } from "./bakeNavMesh.js";
export type { BakeModel, BakeOptions, BakePlacement, BakeTerrain, BakeTriangles } from "./bakeOptions.js";
export { NavBakeError, type NavBakeErrorCode } from "./navBakeError.js";
