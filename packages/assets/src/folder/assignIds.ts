import type { AssetEntry, AssetProblem } from "../assetTypes.js";

/** An entry, with an id only if the spec gave it one. */
export type Unnamed = Omit<AssetEntry, "id"> & { readonly id?: string };

/**
 * Names each entry by its path, composed and with a lower-case extension. A model drops its extension and other files
 * keep theirs, so `wall.glb` and `wall.png` do not clash. Ids from the spec come first, and then the first in order.
 */
export function assignIds(unnamed: readonly Unnamed[], problems: AssetProblem[]): AssetEntry[] {
  const owners = new Map<string, Unnamed>();
  const ids = new Map<Unnamed, string>();
  const wanted = ({ id, path, kind }: Unnamed): string =>
    id ?? path.normalize().replace(/\.[a-z]\w*$/i, (extension) => (kind === "model" ? "" : extension.toLowerCase()));
  const claim = (entry: Unnamed, id: string): void => {
    if (ids.has(entry) || owners.has(id)) return;
    owners.set(id, entry);
    ids.set(entry, id);
  };
  for (const entry of [...unnamed.filter(({ id }) => id !== undefined), ...unnamed]) claim(entry, wanted(entry));
  return unnamed.map((entry) => {
    if (!ids.has(entry)) {
      const whole = entry.path.normalize();
      for (let copy = 1; !ids.has(entry); copy++) claim(entry, copy === 1 ? whole : `${whole}~${copy}`);
      const [id, owner, given] = [wanted(entry), owners.get(wanted(entry))?.path, ids.get(entry)].map((text) =>
        JSON.stringify(text),
      );
      const message = `The id ${id} belongs to ${owner}, so this has ${given}. Rename it, or give it an id in the spec.`;
      problems.push({
        path: entry.path,
        severity: entry.id === undefined ? "warning" : "error",
        reason: "id-clash",
        message,
      });
    }
    const { id: _given, ...rest } = entry;
    return { id: ids.get(entry) as string, ...rest };
  });
}
