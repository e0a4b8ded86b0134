import { type AssetCatalog, createAssetCatalog, type ModelAssetRef } from "@jgengine/core";
import { checkFlag, checkList, checkOptions, checkString } from "@jgengine/core/internal";
import { generatedAssetRef, listAssetGenerators } from "@jgengine/core/scene/assetGenerator";
import type { AssetEntry } from "./assetTypes.js";

/** What goes into a catalog. */
export interface BuildCatalogOptions {
  /** Imported files, as `importAssets` and `jgengine assets --json` give them. */
  readonly entries?: readonly AssetEntry[];
  /** The URL at which their folder is served. Defaults to `"/assets"`. */
  readonly basePath?: string;
  /** Adds a prop of each generator, as `props/crate` and so on, unless a file has that id. Defaults to true. */
  readonly props?: boolean;
}

/**
 * Makes a catalog for `defineGame({ assets })`, on a server or in a page. It reads no file.
 * @capability Have props to place before there is any art
 */
export function buildCatalog(options: BuildCatalogOptions = {}): AssetCatalog {
  checkOptions("buildCatalog", options, ["entries", "basePath", "props"]);
  const { entries = [], basePath = "/assets", props = true } = options;
  checkString("basePath", basePath);
  const catalog = createAssetCatalog();
  for (const [index, entry] of checkList("entries", entries).entries()) {
    checkString(`entries[${index}].path`, entry?.path);
    if (catalog.has(entry.id)) throw new TypeError(`Two entries have the id ${JSON.stringify(entry.id)}.`);
    catalog.register(entry.id, refOf(entry, basePath));
  }
  for (const id of checkFlag("props", props) ? listAssetGenerators() : []) {
    if (!catalog.has(`props/${id}`)) catalog.register(`props/${id}`, generatedAssetRef(id));
  }
  return catalog;
}

function refOf({ id: _id, format: _format, path, ...rest }: AssetEntry, basePath: string): ModelAssetRef {
  // Some servers, Vite among them, leave `%26` and the like undecoded, so no more is escaped than must be.
  const escaped = encodeURI(path).replace(/[#?]/g, encodeURIComponent);
  return { url: `${(basePath || ".").replace(/\/+$/, "")}/${escaped}`, ...rest };
}
