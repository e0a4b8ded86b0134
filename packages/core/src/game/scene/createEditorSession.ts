import { checkFlag, checkList, checkOptions, checkWhole } from "../../base/checkOptions.js";
import { refuse } from "../../base/result.js";
import { valuesEqual } from "../../codec/plainValue.js";
import { applyCommand } from "./applyCommand.js";
import { type EditorDocument, SCENE_DOCUMENT_VERSION, type SceneSection } from "./editorDocument.js";
import { createEmptyEditorDocument, requireDocument } from "./parseEditorDocument.js";
import { SceneFault } from "./sceneFault.js";
import { ITEM_SECTIONS } from "./sceneItems.js";
import { type Former, parentOf, SceneStore } from "./sceneStore.js";
import type { EditorChange, EditorSession, EditorSessionOptions } from "./sessionTypes.js";

/** The way back to another state. Taking it gives the step that leads here again. */
interface Step {
  readonly former: Former;
  readonly state: number;
  readonly selection: readonly string[];
}

const SECTIONS: readonly SceneSection[] = ["meta", "environment", "terrain", "ui", "assets", ...ITEM_SECTIONS, "bakes"];

/**
 * Opens a scene for editing, in the editor or in a script. An edit costs in proportion to what it touches.
 * @capability Edit a scene document from a script, with undo and redo
 */
export function createEditorSession(
  document: EditorDocument = createEmptyEditorDocument(),
  options: EditorSessionOptions = {},
): EditorSession {
  checkOptions("createEditorSession", options, ["historyLimit"]);
  const historyLimit = checkWhole("createEditorSession: historyLimit", options.historyLimit ?? 200, 1);
  const listeners = new Set<(change: EditorChange) => void>();
  const past: Step[] = [];
  let future: Step[] = [];
  let store = new SceneStore(requireDocument("createEditorSession", document));
  let selection: readonly string[] = Object.freeze([]);
  /** The open step, with what could be redone before it began. */
  let merging: { readonly key: string; readonly step: Step; readonly future: Step[] } | undefined;
  // Each state of the document has a number, so nothing is compared to tell whether it is the saved one.
  let [state, lastState, savedState] = [0, 0, 0];
  let listed: EditorDocument | undefined;
  const states = new WeakMap<EditorDocument, number>();

  function tell(change: Partial<EditorChange>): void {
    const whole = { ids: [], sections: [], structure: false, selection: false, ...change };
    for (const listener of [...listeners]) listener(whole);
  }

  function setSelection(ids: readonly string[]): boolean {
    const next = [...new Set(ids)].filter((id) => store.get(id));
    if (valuesEqual(next, selection)) return false;
    selection = Object.freeze(next);
    return true;
  }

  function announce({ items, parts }: Former, selected: readonly string[]): void {
    const sections = new Set<SceneSection>(parts.keys());
    let structure = false;
    for (const [id, before] of items) {
      const after = store.get(id);
      for (const entry of [before, after]) if (entry) sections.add(entry.section);
      structure ||= parentOf(before) !== parentOf(after);
    }
    listed = undefined;
    tell({ ids: [...items.keys()], sections: [...sections], structure, selection: setSelection(selected) });
  }

  function travel(from: Step[], to: Step[]): boolean {
    const step = from.pop();
    if (!step) return false;
    merging = undefined;
    store.restore(step.former);
    const former = store.takeFormer();
    to.push({ former, state, selection });
    state = step.state;
    announce(former, step.selection);
    return true;
  }

  function record(former: Former, key: string | undefined): void {
    if (merging && merging.key === key) merging.step.former.absorb(former);
    else {
      const step = { former, state, selection };
      merging = key === undefined ? undefined : { key, step, future };
      future = [];
      if (past.push(step) > historyLimit) past.shift();
    }
    state = ++lastState;
    if (!merging || store.prune(merging.step.former).size > 0) return;
    // The drag is back where it began.
    past.pop();
    state = merging.step.state;
    future = merging.future;
    merging = undefined;
  }

  const session: EditorSession = {
    run(command, how = {}) {
      checkOptions("session.run", how, ["merge", "replace"]);
      const replace = checkFlag("session.run: replace", how.replace);
      if (replace && how.merge === undefined) throw new TypeError("session.run: replace needs a merge key.");
      let created: string[];
      try {
        if (replace && merging && merging.key === how.merge) store.restore(merging.step.former);
        created = applyCommand(store, command);
      } catch (fault) {
        store.restore(store.takeFormer());
        store.takeFormer();
        if (fault instanceof SceneFault) return refuse(fault.reason, fault.describe("The command"));
        throw fault;
      }
      const former = store.takeFormer();
      if (former.size > 0) {
        record(former, how.merge);
        announce(former, selection);
      }
      return { ok: true, created };
    },
    endMerge() {
      merging = undefined;
    },
    cancelMerge() {
      if (!merging) return;
      future = merging.future;
      travel(past, []);
    },
    undo: () => travel(past, future),
    redo: () => travel(future, past),
    canUndo: () => past.length > 0,
    canRedo: () => future.length > 0,
    document() {
      if (listed) return listed;
      const sections = SECTIONS.map((name) => [name, store.section(name)]).filter(([, part]) => part !== undefined);
      listed = Object.freeze({ version: SCENE_DOCUMENT_VERSION, ...Object.fromEntries(sections) }) as EditorDocument;
      states.set(listed, state);
      return listed;
    },
    section: (name) => store.section(name),
    get: (id) => store.get(id) ?? null,
    children: (parent) => store.children(parent),
    selection: () => selection,
    select(ids) {
      if (setSelection(checkList("session.select: ids", ids))) tell({ selection: true });
    },
    isDirty: () => state !== savedState,
    markSaved(saved) {
      const at = saved ? states.get(saved) : state;
      if (at === undefined) throw new TypeError("markSaved takes a document that this session's document() gave.");
      savedState = at;
      tell({});
    },
    reset(next) {
      const fresh = requireDocument("session.reset", next);
      const ids = [session.document(), fresh].flatMap((one) =>
        ITEM_SECTIONS.flatMap((name) => one[name].map(({ id }) => id)),
      );
      store = new SceneStore(fresh);
      past.length = future.length = 0;
      merging = listed = undefined;
      state = savedState = ++lastState;
      tell({ ids: [...new Set(ids)], sections: SECTIONS, structure: true, selection: setSelection(selection) });
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
  return session;
}
