import type { SceneProvenanceKind } from "@jgengine/core/authoring";
import { type ReactNode, useState } from "react";
import type { EditorStore } from "../../editorStore.js";
import { useEditor } from "../../useEditor.js";
import { sourcesIn } from "../../viewport/foreignThings.js";

const MOST_SHOWN = 100;

interface Line {
  readonly name: string;
  readonly origin: SceneProvenanceKind;
  /** The item that they were made from. */
  readonly source?: string;
  count: number;
}

/** What the running game has beside the document's items, by kind. */
function countOutside({ running }: EditorStore): [key: string, line: Line][] {
  const lines = new Map<string, Line>();
  function count(name: string, origin: SceneProvenanceKind, source?: string): void {
    const key = JSON.stringify([origin, name, source]);
    const line = lines.get(key) ?? { name, origin, source, count: 0 };
    lines.set(key, line);
    line.count++;
  }
  const authored = new Set(running?.document?.objects.map(({ id }) => id));
  const sourceOf = sourcesIn(running?.document);
  for (const { instanceId, catalogId } of running?.world.ctx.scene.object.list() ?? []) {
    if (authored.has(instanceId)) continue;
    const source = sourceOf(instanceId);
    count(catalogId, source === undefined ? "runtime" : "generated", source);
  }
  for (const { name } of running?.world.ctx.scene.entity.list() ?? []) count(name, "transient");
  return [...lines];
}

/** Lists what is in the running game but not in the document, as of each time that it is unfolded. */
export function OutsideList(): ReactNode {
  const store = useEditor();
  const [lines, setLines] = useState<[string, Line][]>([]);
  if (!store.running) return null;
  return (
    <details className="jge-outside" onToggle={() => setLines(countOutside(store))}>
      <summary>Added by the game</summary>
      <ul>
        {lines.slice(0, MOST_SHOWN).map(([key, { name, origin, source, count }]) => (
          <li key={key}>
            {count} × {name} <small>{source === undefined ? origin : `${origin} from ${source}`}</small>
          </li>
        ))}
        {lines.length > MOST_SHOWN && <li>and {lines.length - MOST_SHOWN} more</li>}
      </ul>
    </details>
  );
}
