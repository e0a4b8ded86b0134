import { type DragEvent, type KeyboardEvent, type ReactNode, useEffect, useId, useMemo, useRef, useState } from "react";
import { ancestorsOf } from "../../itemTree.js";
import { useEditor, useSessionValue } from "../../useEditor.js";
import { ROW_HEIGHT, useRowWindow } from "../useRowWindow.js";
import { HierarchyRow, ITEMS_TYPE } from "./HierarchyRow.js";
import { OutsideList } from "./OutsideList.js";
import { useRows } from "./useRows.js";

interface Modifiers {
  readonly shiftKey: boolean;
  readonly ctrlKey: boolean;
  readonly metaKey: boolean;
}

/** The tree of the scene's items. Only the rows in view are drawn. */
export function Hierarchy(): ReactNode {
  const store = useEditor();
  const { session } = store;
  const [query, setQuery] = useState("");
  const [open, setOpen] = useState<ReadonlySet<string>>(new Set());
  const [renamed, setRenamed] = useState<string | null>(null);
  const { rows, indexOf } = useRows(open, query);
  const { ref, first, end, reveal } = useRowWindow(rows.length);
  const selection = useSessionValue((now) => now.selection());
  const selected = useMemo(() => new Set(selection), [selection]);
  const current = selection.at(-1);
  const currentRow = current === undefined ? -1 : (indexOf.get(current) ?? -1);
  const anchor = useRef(current);
  const treeId = useId();

  useEffect(() => {
    const above = current === undefined ? [] : ancestorsOf(session, current);
    setOpen((was) => (above.every((id) => was.has(id)) ? was : new Set([...was, ...above])));
  }, [session, current]);
  const revealed = useRef<string>(undefined);
  useEffect(() => {
    if (revealed.current === current || (current !== undefined && currentRow < 0)) return;
    revealed.current = current;
    reveal(currentRow);
  });

  function toggle(id: string): void {
    const next = new Set(open);
    if (!next.delete(id)) next.add(id);
    setOpen(next);
  }

  function pick(id: string, { shiftKey, ctrlKey, metaKey }: Modifiers): void {
    const start = anchor.current !== undefined && selected.has(anchor.current) ? anchor.current : current;
    const [from, to] = [indexOf.get(start ?? id), indexOf.get(id) ?? 0];
    if (shiftKey && from !== undefined) {
      const range = rows.slice(Math.min(from, to), Math.max(from, to) + 1).map((row) => row.id);
      anchor.current = start;
      session.select(from > to ? range.reverse() : range);
      return;
    }
    anchor.current = id;
    if (!ctrlKey && !metaKey) session.select([id]);
    else session.select(selected.has(id) ? selection.filter((other) => other !== id) : [...selection, id]);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget || rows.length === 0) return;
    const row = rows[currentRow];
    const go = (index: number): void => pick(rows[Math.max(0, Math.min(index, rows.length - 1))].id, event);
    const parentRow = indexOf.get(session.get(current ?? "")?.item.parent ?? "") ?? currentRow;
    const keys: Record<string, (() => void) | false> = {
      ArrowDown: () => go(currentRow + 1),
      ArrowUp: () => go(currentRow - 1),
      Home: () => go(0),
      End: () => go(rows.length),
      ArrowRight: () => (row?.hasChildren && !open.has(row.id) ? toggle(row.id) : go(currentRow + 1)),
      ArrowLeft: () => (row?.hasChildren && open.has(row.id) ? toggle(row.id) : go(parentRow)),
      Enter: () => setRenamed(current ?? null),
      a: (event.ctrlKey || event.metaKey) && (() => session.select(rows.map(({ id }) => id))),
    };
    const action = keys[event.key];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  function onDrop(event: DragEvent): void {
    if (!event.dataTransfer.types.includes(ITEMS_TYPE)) return;
    event.preventDefault();
    const parent = (event.target as Element).closest("[data-id]")?.getAttribute("data-id") ?? null;
    const dragged = event.dataTransfer.getData(ITEMS_TYPE);
    const ids = selected.has(dragged) ? selection : [dragged];
    if (parent !== null && ids.includes(parent)) return;
    if (store.run({ type: "reparent", ids, parent }).ok && parent !== null) setOpen(new Set([...open, parent]));
  }

  return (
    <section className="jge-hierarchy" aria-label="Hierarchy">
      <h2>
        Scene <small>{query ? `${rows.length} found` : selection.length > 1 && `${selection.length} selected`}</small>
      </h2>
      <input
        type="search"
        aria-label="Search the scene"
        placeholder="Search by name or kind"
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      <div
        ref={ref}
        role="tree"
        aria-label="Items"
        aria-multiselectable
        aria-activedescendant={currentRow >= first && currentRow < end ? `${treeId}${currentRow}` : undefined}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onDragOver={(event) => event.dataTransfer.types.includes(ITEMS_TYPE) && event.preventDefault()}
        onDrop={onDrop}
      >
        <div style={{ height: (rows.length + 1) * ROW_HEIGHT, paddingTop: first * ROW_HEIGHT }}>
          {rows.slice(first, end).map((row, at) => (
            <HierarchyRow
              key={row.id}
              elementId={`${treeId}${first + at}`}
              row={row}
              isOpen={open.has(row.id)}
              isSelected={selected.has(row.id)}
              isRenamed={renamed === row.id}
              onPick={(event) => pick(row.id, event)}
              onToggle={() => toggle(row.id)}
              onRename={(isOn) => {
                setRenamed(isOn ? row.id : null);
                if (!isOn) ref.current?.focus();
              }}
            />
          ))}
          {rows.length === 0 && (
            <p className="jge-hint">{query ? "Nothing matches." : "Pick an asset below, and click in the view."}</p>
          )}
        </div>
      </div>
      <OutsideList />
    </section>
  );
}
