export { type ImportOptions, type ImportResult, importAssets } from "./folder/importAssets.js";
