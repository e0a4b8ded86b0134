import type { AssetCatalog } from "@jgengine/core";
import { type Context, createContext } from "react";

/** The game's `assets`, by which `ModelMesh` resolves an id. */
export const AssetCatalogContext: Context<AssetCatalog | undefined> = createContext<AssetCatalog | undefined>(
  undefined,
);
