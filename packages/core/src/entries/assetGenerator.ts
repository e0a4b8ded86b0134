export {
  type GenerateOptions,
  generateAsset,
  generatedAssetRef,
  listAssetGenerators,
  registerAssetGenerator,
} from "../present/assets/assetGenerator.js";
export { type GeneratedPart, partsBounds } from "../present/assets/generatedParts.js";
export type { AssetGenerator, GeneratedAsset } from "../present/assets/generatorTypes.js";
