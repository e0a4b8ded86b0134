import type { AssetCatalog } from "@jgengine/core";

/** The assets that share a maker, a licence and a source. */
export interface AssetCredit {
  readonly credit?: string;
  readonly license?: string;
  readonly source?: string;
  readonly ids: readonly string[];
}

/**
 * Groups a catalog's files for a credits screen, in its order. Generated props are left out unless they have a credit.
 * @capability Credit those who made a game's art
 */
export function listCredits(catalog: AssetCatalog): AssetCredit[] {
  const groups = new Map<string, AssetCredit & { ids: string[] }>();
  for (const id of catalog.keys()) {
    const { credit, license, source, parts } = catalog.resolve(id) ?? {};
    const key = JSON.stringify({ credit, license, source });
    if (parts && key === "{}") continue;
    const group = groups.get(key) ?? { ...JSON.parse(key), ids: [] };
    group.ids.push(id);
    groups.set(key, group);
  }
  return [...groups.values()];
}

/** Credits as a page of Markdown. What has no licence says so. */
export function formatCredits(credits: readonly AssetCredit[]): string {
  const plain = (text: string): string => text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>#&|~]/g, "\\$&");
  const sections = credits.map(({ credit = "No credit given", license = "not given", source, ids }) =>
    [
      `## ${plain(credit)}\n`,
      `- Licence: ${plain(license)}`,
      ...(source === undefined
        ? []
        : [`- Source: ${/^https?:[^\s<>]+$/.test(source) ? `<${source}>` : plain(source)}`]),
      `- Assets: ${ids.map(plain).join(", ")}\n`,
    ].join("\n"),
  );
  return ["# Credits\n", ...sections].join("\n");
}
