export { findAssetProblem } from "./folder/findAssetProblem.js";
export { type ImportOptions, type ImportResult, importAssets } from "./folder/importAssets.js";
