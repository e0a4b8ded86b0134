import type { EditorSession } from "@jgengine/core/scene";

/** Whether an item is the author's own, or is replaced when its streets are laid again. */
export function originOf(session: EditorSession, id: string): "authored" | "generated" {
  const { meta, parent } = session.get(id)?.item ?? {};
  return meta?.street && parent !== undefined && session.get(parent)?.item.meta?.streets ? "generated" : "authored";
}
