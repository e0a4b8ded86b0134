export * from "../ai/orders/createOrderQueue.js";
export * from "../ai/orders/formations.js";
export {
  defineAttackMoveOrder,
  defineHoldOrder,
  defineMoveOrder,
  definePatrolOrder,
  defineStopOrder,
  type MoveOrderPayload,
  type OrderUnit,
  type PatrolOrderPayload,
} from "../ai/orders/orderKinds.js";
export type { Order, OrderKind, OrderRequest } from "../ai/orders/orderQueue.js";
export type { SceneKindResolveContext } from "../game/authored/authoredTypes.js";
export { SOIL_KIND } from "../game/authored/soilPatches.js";
export type { SceneKindObject } from "../game/scene/sceneItems.js";
export type {
  ObjectSlotRejection,
  ObjectSlotResult,
  ObjectSlotTransfer,
  SceneObjectSlots,
} from "../gameplay/items/inventoryTypes.js";
export { boxRegion, type Region } from "../gameplay/places/regions.js";
export * from "../gameplay/waves/createWaveRunner.js";
export type { BuildRole } from "../host/territory/territoryTypes.js";
export { type NoiseField, type NoiseFieldConfig, noiseField } from "../math/noise.js";
export {
  defineStructure,
  type FallenPart,
  type StructureContext,
  type StructureHandle,
  type StructureOptions,
} from "../movement/defineStructure.js";
export {
  defineRagdoll,
  type RagdollContext,
  type RagdollHandle,
  type RagdollPlacement,
} from "../movement/ragdolls/defineRagdoll.js";
export { HUMANOID_RAGDOLL, type RagdollJoint, type RagdollPart } from "../movement/ragdolls/ragdollParts.js";
export type { SceneRaycastHit } from "../movement/raycast.js";
export { Glide, type GlideConfig } from "../movement/traversal/glide.js";
export { Grapple, type GrappleConfig, type GrappleRope } from "../movement/traversal/grapple.js";
export type { VehicleImpactEvent } from "../movement/vehicles/bindVehicles.js";
export { createVehicleBody, type VehicleBody } from "../movement/vehicles/createVehicleBody.js";
export {
  createVehicleObstacleClamp,
  type VehicleObstacleClamp,
} from "../movement/vehicles/createVehicleObstacleClamp.js";
export { DEFAULT_GRIP_CURVE, type GripCurve, sampleGripCurve } from "../movement/vehicles/gripCurve.js";
export type {
  VehicleConfig,
  VehicleControls,
  VehicleImpact,
  VehicleState,
  VehicleStep,
  VehicleStepOptions,
} from "../movement/vehicles/vehicleTypes.js";
export type { ScreenEffect } from "../present/effects/screenEffects.js";
export type { SceneObject } from "../state/sceneTypes.js";
export * from "../world/buildings/buildingIndex.js";
export type { BuildingPaletteOverrides, BuildingStyle } from "../world/buildings/buildingTypes.js";
export type { BuildingEnvironmentDescriptor } from "../world/environment/building.js";
export type { OceanEnvironmentDescriptor } from "../world/environment/ocean.js";
export type { VolumetricCloudsConfig } from "../world/environment/sky.js";
export { StructureGraph, type StructureSnapshot } from "../world/structure/structureGraph.js";
export type { StructurePart, StructurePartOptions } from "../world/structure/supports.js";
