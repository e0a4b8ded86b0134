export type { AssetEntry, AssetProblem } from "./assetTypes.js";
export { type BuildCatalogOptions, buildCatalog } from "./buildCatalog.js";
export { type AssetCredit, formatCredits, listCredits } from "./credits.js";
export { type AssetFormat, type AssetKind, type AssetType, classifyAsset } from "./fileTypes/classifyAsset.js";
export { formatCatalogModule } from "./formatCatalogModule.js";
export {
  type ImportRule,
  type ImportSpec,
  type ImportSpecIssue,
  parseImportSpec,
  validateImportSpec,
} from "./importSpec.js";
