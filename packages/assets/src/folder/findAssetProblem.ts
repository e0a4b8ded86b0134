import { existsSync } from "node:fs";
import { checkString } from "@jgengine/core/internal";
import type { AssetProblem } from "../assetTypes.js";
import { claimedType } from "../fileTypes/classifyAsset.js";
import { inspectBytes } from "./inspectFile.js";
import { listFiles } from "./listFiles.js";

/**
 * Why `importAssets` would leave out a file of these bytes at `path` in a folder, or null. A model's buffers must be there
 * already. It writes nothing, and passes a file that is not named as an asset, such as a buffer.
 * @capability Check an uploaded asset before storing it
 */
export async function findAssetProblem(root: string, path: string, bytes: Uint8Array): Promise<AssetProblem | null> {
  checkString("The folder", root);
  const claimed = claimedType(checkString("The asset's path", path));
  if (!claimed) return null;
  const files = claimed.kind === "model" && existsSync(root) ? await listFiles(root) : new Map();
  const { type, faults } = await inspectBytes(new Uint8Array(bytes), path, { root, files, buffers: new Set() });
  return type ? null : { path, severity: "error", ...faults[0] };
}
