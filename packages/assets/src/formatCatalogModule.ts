import type { AssetCatalog } from "@jgengine/core";

/**
 * Writes a catalog as a TypeScript module that exports `assets`, `assetRefs` and the type `AssetId`. It imports only
 * `@jgengine/core`. Each asset has a line, and the same catalog gives the same text.
 */
export function formatCatalogModule(catalog: AssetCatalog): string {
  const lines = catalog.keys().map((id) => {
    // As a plain key, this one would set the prototype.
    const key = id === "__proto__" ? '["__proto__"]' : JSON.stringify(id);
    return `  ${key}: ${JSON.stringify(catalog.resolve(id))},\n`;
  });
  return `// Written by \`jgengine assets\`. Change the files or their import spec, and run it again.
import { type AssetCatalog, createAssetCatalog, type ModelAssetRef } from "@jgengine/core";

// biome-ignore format: generated
// prettier-ignore
export const assetRefs = {
${lines.join("")}} as const;

export type AssetId = keyof typeof assetRefs;

export const assets: AssetCatalog = createAssetCatalog<ModelAssetRef>(assetRefs);
`;
}
