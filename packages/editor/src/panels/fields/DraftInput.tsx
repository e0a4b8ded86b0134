import { type InputHTMLAttributes, type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";

interface DraftInputProps extends Omit<InputHTMLAttributes<HTMLElement>, "value"> {
  readonly value: string;
  /** Takes what was typed, and gives whether it was accepted. Refused text stays, to be mended. */
  onCommit(text: string): boolean;
  /** Called on Escape, and on Enter with nothing changed. */
  onDrop?(): void;
  /** Called by the up and down arrows with 1 or -1, and ten times that with Shift. */
  onStep?(steps: number): void;
  /** Makes it a text area, which Ctrl+Enter commits. */
  readonly rows?: number;
}

/** An input whose text counts only on Enter, on Ctrl+S or on leaving it. Escape puts the value back. */
export function DraftInput({ value, onCommit, onDrop, onStep, rows, ...attributes }: DraftInputProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const latest = useRef({ draft, onCommit });
  latest.current = { draft, onCommit };
  const [shown, setShown] = useState(value);
  if (shown !== value) {
    setShown(value);
    setDraft(undefined);
  }

  function commit(): void {
    if (draft === undefined) return;
    if (draft === value) drop();
    else if (onCommit(draft)) setDraft(undefined);
    latest.current.draft = undefined;
  }

  function drop(): void {
    latest.current.draft = undefined;
    setDraft(undefined);
    onDrop?.();
  }

  // A click in the viewport may select something else, and so remove the input before it loses the focus.
  useEffect(
    () => () => {
      const { draft, onCommit } = latest.current;
      if (draft !== undefined) onCommit(draft);
    },
    [],
  );

  function onKeyDown(event: KeyboardEvent): void {
    const isChord = event.ctrlKey || event.metaKey;
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Enter" && (!rows || isChord)) (draft === undefined ? drop : commit)();
    else if (event.key.toLowerCase() === "s" && isChord) commit();
    else if (event.key === "Escape") drop();
    else if (onStep && (event.key === "ArrowUp" || event.key === "ArrowDown")) {
      event.preventDefault();
      onStep((event.key === "ArrowUp" ? 1 : -1) * (event.shiftKey ? 10 : 1));
    }
  }

  const Tag = rows ? "textarea" : "input";
  return (
    <Tag
      spellCheck={false}
      autoComplete="off"
      {...attributes}
      rows={rows}
      value={draft ?? value}
      onChange={(event) => setDraft(event.target.value)}
      onBlur={(event) => {
        commit();
        attributes.onBlur?.(event);
      }}
      onKeyDown={onKeyDown}
    />
  );
}
