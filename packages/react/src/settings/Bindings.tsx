import type { ActionCodesMap } from "@jgengine/core";
import { findConflicts, resolveBindings } from "@jgengine/core/input";
import { codesOf, isPadCode } from "@jgengine/core/internal";
import { type ReactNode, useId, useLayoutEffect, useRef, useState } from "react";
import { useLatest } from "../useLatest.js";
import { captureCode } from "./captureCode.js";
import { useSettings, useSettingsStore } from "./SettingsProvider.js";
import type { SettingsLabels } from "./settingsLabels.js";
import { type CodeWords, useCodeWords } from "./useCodeWords.js";

/** A row for each of the game's actions, with the codes in force. */
export function Bindings({ input, words }: { input: ActionCodesMap; words: SettingsLabels }): ReactNode {
  const store = useSettingsStore();
  const chosen = useSettings(({ bindings }) => bindings);
  const bindings = resolveBindings(input, chosen);
  const sharers = new Map(findConflicts(bindings).map(({ code, actions }) => [code, actions]));
  const wordsOf = useCodeWords();
  return Object.entries(bindings).map(([action, binding]) => (
    <Binding
      key={action}
      name={words.action(action)}
      codes={codesOf(binding)}
      rivalsOf={(code) => (sharers.get(code) ?? []).filter((other) => other !== action).map((id) => words.action(id))}
      onChange={(codes) => store.set({ bindings: { [action]: codes } })}
      wordsOf={wordsOf}
      words={words}
    />
  ));
}

interface BindingProps {
  readonly name: string;
  readonly codes: readonly string[];
  /** The names of the other actions that have a code. */
  readonly rivalsOf: (code: string) => string[];
  readonly onChange: (codes: string[]) => void;
  readonly wordsOf: CodeWords;
  readonly words: SettingsLabels;
}

function Binding({ name, codes, rivalsOf, onChange, wordsOf, words }: BindingProps): ReactNode {
  const [capturing, setCapturing] = useState<number | null>(null);
  const row = useRef<HTMLDivElement>(null);
  const noteId = useId();

  /** Replaces the code at a place, or with null removes it. The place after the last adds one. */
  function put(at: number, code: string | null): void {
    onChange([...new Set([...codes.slice(0, at), ...(code ? [code] : []), ...codes.slice(at + 1)])]);
  }

  function finish(at: number, code?: string | null): void {
    if (code !== undefined) put(at, code);
    setCapturing(null);
    row.current?.querySelectorAll<HTMLElement>(".jg-code")[at]?.focus();
  }

  return (
    <div ref={row} className="jg-field jg-binding">
      <span>{name}</span>
      <div className="jg-codes">
        {[...codes, null].map((code, at) => (
          <button
            // A place keeps its button, and so the focus, as its code changes.
            key={at}
            type="button"
            className="jg-button jg-code"
            title={code ? wordsOf(code).label : undefined}
            aria-label={code ? words.change(name, wordsOf(code).label) : words.add(name)}
            aria-describedby={noteId}
            data-kind={code === null ? "add" : isPadCode(code) ? "pad" : "key"}
            data-conflict={code && rivalsOf(code).length > 0 ? "" : undefined}
            data-capturing={capturing === at ? "" : undefined}
            onClick={() => setCapturing(at)}
            onKeyDown={({ key }) => code && (key === "Delete" || key === "Backspace") && put(at, null)}
          >
            {code ? wordsOf(code).short : "+"}
          </button>
        ))}
      </div>
      <div id={noteId} className="jg-binding-note" role="status">
        {capturing === null ? (
          codes
            .filter((code) => rivalsOf(code).length > 0)
            .map((code) => <p key={code}>{words.conflict(wordsOf(code).label, rivalsOf(code))}</p>)
        ) : (
          <Prompt words={words} canRemove={capturing < codes.length} onDone={(code) => finish(capturing, code)} />
        )}
      </div>
    </div>
  );
}

interface PromptProps {
  readonly words: SettingsLabels;
  readonly canRemove: boolean;
  /** Given the new code, null to remove the old one, or nothing to keep it. */
  readonly onDone: (code?: string | null) => void;
}

function Prompt({ words, canRemove, onDone }: PromptProps): ReactNode {
  const buttons = useRef<HTMLDivElement>(null);
  const latest = useLatest(onDone);
  useLayoutEffect(() => {
    buttons.current?.scrollIntoView({ block: "nearest" });
    return captureCode(buttons.current as Element, (code) => latest.current(code ?? undefined));
  }, []);
  return (
    <div className="jg-prompt">
      <span>{words.press}</span>
      <div ref={buttons}>
        {canRemove && (
          <button type="button" className="jg-button" onClick={() => onDone(null)}>
            {words.remove}
          </button>
        )}
        <button type="button" className="jg-button" onClick={() => onDone()}>
          {words.cancel}
        </button>
      </div>
    </div>
  );
}
