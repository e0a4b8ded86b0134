import { ITEM_SECTIONS } from "@jgengine/core/internal";
import { type EditorDocument, parseEditorDocument } from "@jgengine/core/scene";

/** Both sides' changes in one document, or what stands in the way. */
export type Merged =
  { readonly ok: true; readonly document: EditorDocument } | { readonly ok: false; readonly detail: string };

const LISTS = ["assets", ...ITEM_SECTIONS, "bakes"] as const;
const PARTS = ["meta", "environment", "terrain", "ui"] as const;

/** Joins two documents that came from `base`. It refuses if they changed one item or part in different ways. */
export function mergeDocuments(base: EditorDocument, mine: EditorDocument, theirs: EditorDocument): Merged {
  const clashes: string[] = [];
  function choose<T>(name: string, sides: readonly T[]): T {
    // Documents are canonical, so equal values have equal text.
    const [was, ours, other] = sides.map((side) => JSON.stringify(side));
    if (ours !== was && other !== was && ours !== other) clashes.push(name);
    return ours === was ? sides[2] : sides[1];
  }

  const all = [base, mine, theirs];
  const merged: Record<string, unknown> = { version: mine.version };
  for (const part of PARTS) {
    const sides = all.map((document) => document[part]);
    const chosen = choose(`the ${part}`, sides);
    if (chosen) merged[part] = chosen;
  }
  for (const list of LISTS) {
    const byId = all.map((document) => new Map(document[list].map((row) => [row.id, row])));
    const sidesOf = (id: string): unknown[] => byId.map((rows) => rows.get(id));
    const ids = new Set(byId.flatMap((rows) => [...rows.keys()]));
    merged[list] = [...ids].map((id) => choose(id, sidesOf(id))).filter(Boolean);
  }
  if (clashes.length > 0) {
    const more = clashes.length > 5 ? ` and ${clashes.length - 5} more` : "";
    return { ok: false, detail: `Both changed ${clashes.slice(0, 5).join(", ")}${more}.` };
  }
  const parsed = parseEditorDocument(merged);
  return parsed.ok ? parsed : { ok: false, detail: `Together they would be broken. ${parsed.detail}` };
}
