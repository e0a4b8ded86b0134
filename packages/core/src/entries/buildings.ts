export type { Vec3 } from "../math/vec3.js";
export * from "../world/buildings/buildingBlocks.js";
export { DEFAULT_BUILDING_STYLE } from "../world/buildings/buildingStyles.js";
export type {
  BuildingConfig,
  BuildingConfigInput,
  BuildingKitSlot,
  BuildingPalette,
  BuildingPaletteOverrides,
  BuildingPartKind,
  BuildingPartPlacement,
  BuildingProbabilities,
  BuildingStyle,
  BuildingVariantCounts,
  GeneratedBuilding,
} from "../world/buildings/buildingTypes.js";
export * from "../world/buildings/createBuildingConfig.js";
export * from "../world/buildings/generateBuilding.js";
export { type BuildingGridConfig, generateBuildingDistrict } from "../world/buildings/generateBuildingDistrict.js";
export type { PlanPoint, PlanRect } from "../world/plan/planGeometry.js";
