import type { EditorSession } from "@jgengine/core/scene";
import { type MouseEvent, type ReactNode, useState } from "react";
import { useEditor, useSessionValue } from "../../useEditor.js";
import { DraftInput } from "../fields/DraftInput.js";
import { Icon } from "../Icon.js";
import { kindOf, type ListedRow } from "./listRows.js";
import { originOf } from "./originOf.js";

/** The type of a drag that carries a row's id. */
export const ITEMS_TYPE = "application/x-jgengine-item";

interface HierarchyRowProps {
  readonly elementId: string;
  readonly row: ListedRow;
  readonly isOpen: boolean;
  readonly isSelected: boolean;
  readonly isRenamed: boolean;
  onPick(event: MouseEvent): void;
  onToggle(): void;
  onRename(isOn: boolean): void;
}

/** All that a row shows of its item, which a move leaves the same. */
function lookOf(session: EditorSession, id: string): string {
  const entry = session.get(id);
  const { label, locked, hidden } = entry?.item ?? {};
  return JSON.stringify([label, locked, hidden, entry && kindOf(entry), originOf(session, id)]);
}

/** One item of the hierarchy. */
export function HierarchyRow({ elementId, row, isOpen, isSelected, isRenamed, ...on }: HierarchyRowProps): ReactNode {
  const store = useEditor();
  const { id, depth, hasChildren } = row;
  const [isTarget, setTarget] = useState(false);
  useSessionValue((session) => lookOf(session, id));
  const entry = store.session.get(id);
  if (!entry) return null;
  const name = entry.item.label ?? id;
  const origin = originOf(store.session, id);

  function rename(text: string): boolean {
    const { ok } = store.run({ type: "patch", ids: [id], patch: { label: text.trim() || null } });
    on.onRename(false);
    return ok;
  }

  const own = (action: () => void) => ({
    tabIndex: -1,
    onDoubleClick: (event: MouseEvent) => event.stopPropagation(),
    onClick(event: MouseEvent) {
      event.stopPropagation();
      action();
    },
  });

  function flag(key: "locked" | "hidden", verb: string): ReactNode {
    const isOn = entry?.item[key] === true;
    const ids = isSelected ? store.session.selection() : [id];
    const flip = (): void => void store.run({ type: "patch", ids, patch: { [key]: isOn ? null : true } });
    return (
      <button type="button" title={verb} aria-label={`${verb} ${name}`} aria-pressed={isOn} {...own(flip)}>
        <Icon name={key} />
      </button>
    );
  }

  return (
    // biome-ignore lint/a11y: The tree has the focus and takes the keys, and names this row as its active one.
    <div
      role="treeitem"
      id={elementId}
      data-id={id}
      data-target={isTarget || undefined}
      data-hidden={entry.item.hidden}
      aria-label={name}
      aria-level={depth + 1}
      aria-selected={isSelected}
      aria-expanded={hasChildren ? isOpen : undefined}
      title={`${id}: ${kindOf(entry)}, ${origin}`}
      style={{ paddingLeft: Math.min(depth, 8) * 12 + (hasChildren ? 0 : 20) }}
      draggable={!isRenamed}
      onClick={on.onPick}
      onDoubleClick={() => on.onRename(true)}
      onDragStart={({ dataTransfer }) => dataTransfer.setData(ITEMS_TYPE, id)}
      onDragOver={({ dataTransfer }) => setTarget(dataTransfer.types.includes(ITEMS_TYPE))}
      onDragLeave={() => setTarget(false)}
      onDrop={() => setTarget(false)}
    >
      {hasChildren && (
        <button type="button" aria-label={`${isOpen ? "Fold" : "Unfold"} ${name}`} {...own(on.onToggle)}>
          <Icon name={isOpen ? "open" : "closed"} />
        </button>
      )}
      <Icon name={entry.section === "markers" && entry.item.kind === "group" ? "group" : entry.section} />
      {isRenamed ? (
        <DraftInput
          aria-label="New name"
          autoFocus
          value={name}
          onFocus={({ target }) => (target as HTMLInputElement).select()}
          onCommit={rename}
          onDrop={() => on.onRename(false)}
          onBlur={() => on.onRename(false)}
        />
      ) : (
        <span>{name}</span>
      )}
      {origin !== "authored" && <small>{origin}</small>}
      {flag("hidden", "Hide")}
      {flag("locked", "Lock")}
    </div>
  );
}
