export type { BuildingFrontageRoad } from "../world/buildings/deriveBuildingLots.js";
export type { EnvironmentArea } from "../world/environment/area.js";
export * from "../world/environment/biomes.js";
export * from "../world/environment/building.js";
export * from "../world/environment/city.js";
export {
  type EnvironmentDescriptor,
  type EnvironmentWorldConfig,
  type EnvironmentWorldFeature,
  environment,
} from "../world/environment/environment.js";
export type { EnvironmentPart, HeightAt, Land } from "../world/environment/environmentPart.js";
export { type GrassEnvironmentConfig, type GrassEnvironmentDescriptor, grass } from "../world/environment/grass.js";
export type { TerrainCarve, TerrainFlattenMask, TerrainSculpt } from "../world/environment/groundEdits.js";
export * from "../world/environment/ocean.js";
export * from "../world/environment/pad.js";
export { type RoadEnvironmentConfig, type RoadEnvironmentDescriptor, road } from "../world/environment/road.js";
export {
  type ScatterEnvironmentConfig,
  type ScatterEnvironmentDescriptor,
  type ScatterSpecies,
  scatter,
} from "../world/environment/scatter.js";
export type { Scattered, ScatterField } from "../world/environment/scatterField.js";
export * from "../world/environment/sky.js";
export * from "../world/environment/terrain.js";
export * from "../world/environment/weather.js";
export type { VoxelHit } from "../world/grids/pickBlock.js";
export * from "../world/grids/plots.js";
export * from "../world/grids/tilemap.js";
export * from "../world/grids/voxel.js";
export type { VoxelBlock, VoxelWorldConfig } from "../world/grids/voxelRules.js";
export type {
  TerrainLook,
  TerrainMaterial,
  TerrainMaterialRegion,
  TerrainSurface,
} from "../world/ground/terrainColors.js";
export type { TerrainDetailConfig, TerrainDetailMaterial } from "../world/ground/terrainDetail.js";
export { flat, heightfield, type WorldBounds, type WorldFeature, type WorldSolid } from "../world/worldFeature.js";
