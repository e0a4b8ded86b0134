export type { ModelBounds } from "../movement/colliders/fitColliders.js";
export {
  type AssetAnchor,
  type AssetSpace,
  type AssetSpaceIssue,
  measureAsset,
  parseAssetSpace,
  resolveAnchorOffset,
  resolveFacingRotationY,
  rotatedFootprint,
  toEngineUnits,
  validateAssetSpace,
} from "../present/assets/assetSpace.js";
export { type Footprint, type ModelDims, objectEntryFromDims } from "../present/assets/modelDims.js";
export {
  applyRotationPolicy,
  headingToRotationY,
  normalizeDegrees,
  type PlacementRotationPolicy,
  parseRotationPolicy,
  rotationYToHeading,
  snapHeading,
} from "../present/assets/rotationPolicy.js";
