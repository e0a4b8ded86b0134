export type { BuildRoles } from "../host/territory/buildRoles.js";
export { defineTerritory, type Territory } from "../host/territory/defineTerritory.js";
export type { Footprint, TerritoryCell } from "../host/territory/footprint.js";
export type { Placement } from "../host/territory/placement.js";
export type {
  BuildRole,
  ClaimedCell,
  FootprintPlan,
  PlannedCell,
  TerritoryConfig,
  TerritoryRefusal,
  TerritoryView,
} from "../host/territory/territoryTypes.js";
