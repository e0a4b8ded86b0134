import type { EditorSession } from "@jgengine/core/scene";

/** The ids of an item's parent, of that one's parent, and so on. */
export function ancestorsOf(session: EditorSession, id: string): string[] {
  const ids: string[] = [];
  for (let at = session.get(id)?.item.parent; at !== undefined; at = session.get(at)?.item.parent) ids.push(at);
  return ids;
}

/** Some ids, with those of all the items under them. */
export function withDescendants(session: EditorSession, ids: readonly string[]): Set<string> {
  const found = new Set(ids);
  for (const id of found) for (const child of session.children(id)) found.add(child);
  return found;
}

/** Whether an item is hidden, or is under one that is. */
export function isHidden(session: EditorSession, id: string): boolean {
  return [id, ...ancestorsOf(session, id)].some((each) => session.get(each)?.item.hidden);
}
