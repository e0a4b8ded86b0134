import type { EditorSession, SceneEntry } from "@jgengine/core/scene";

/** A line of the hierarchy. */
export interface ListedRow {
  readonly id: string;
  readonly depth: number;
  readonly hasChildren: boolean;
}

/** Text as a search compares it: without case or accents. */
function searchable(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** The test of whether a text has every word of a query. */
export function matcher(query: string): (text: string) => boolean {
  const words = searchable(query).split(/\s+/).filter(Boolean);
  return (text) => {
    const plain = searchable(text);
    return words.every((word) => plain.includes(word));
  };
}

/** What an item is one of: its asset, its kind or its type of light. */
export function kindOf({ section, item }: SceneEntry): string {
  if (section === "objects") return item.catalogId;
  return section === "lights" ? `${item.type ?? "point"} light` : item.kind;
}

/** All that an item can be found by. */
export function wordsOf(entry: SceneEntry | null): string {
  return entry ? `${entry.item.label ?? ""} ${entry.item.id} ${kindOf(entry)} ${entry.section}` : "";
}

const { compare } = new Intl.Collator("en", { numeric: true });
const ordered = new WeakMap<readonly string[], readonly string[]>();

/** With `crate-2` before `crate-10`, whatever their case. */
function inReadingOrder(ids: readonly string[]): readonly string[] {
  if (ids.length < 2) return ids;
  const sorted = ordered.get(ids) ?? [...ids].sort(compare);
  ordered.set(ids, sorted);
  return sorted;
}

/** The rows of the tree, with the children of those that are open. A query lists all its matches, flat. */
export function listRows(session: EditorSession, open: ReadonlySet<string>, query: string): ListedRow[] {
  const matches = query.trim() === "" ? null : matcher(query);
  const rows: ListedRow[] = [];
  const waiting: [id: string, depth: number][] = [];
  const queue = (children: readonly string[], depth: number): void => {
    const ids = inReadingOrder(children);
    for (let at = ids.length - 1; at >= 0; at--) waiting.push([ids[at], depth]);
  };
  queue(session.children(null), 0);
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [id, depth] = next;
    const children = session.children(id);
    if (!matches) rows.push({ id, depth, hasChildren: children.length > 0 });
    else if (matches(wordsOf(session.get(id)))) rows.push({ id, depth: 0, hasChildren: false });
    if (matches || open.has(id)) queue(children, depth + 1);
  }
  return rows;
}
