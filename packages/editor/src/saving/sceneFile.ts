import { type EditorManifest, loadEditorManifest, saveToProject } from "@jgengine/core/devtools/saveEndpoint";
import { messageOf } from "@jgengine/core/internal";
import {
  createEmptyEditorDocument,
  type EditorDocument,
  type EditorSession,
  parseEditorDocument,
  writeEditorDocument,
} from "@jgengine/core/scene";
import { type Merged, mergeDocuments } from "./mergeDocuments.js";

/** What keeps the document from being saved. */
export type Trouble =
  | { readonly kind: "away" | "broken" | "refused"; readonly detail: string }
  | { readonly kind: "conflict"; readonly theirs: EditorDocument; readonly merged: Merged };

/** What is known of the file. */
export interface SceneFileState {
  /** The endpoint's last answer. */
  readonly manifest?: EditorManifest;
  readonly trouble?: Trouble;
  readonly isSaving: boolean;
}

/** A session's file on the dev server. Its methods take turns, and none rejects. */
export interface SceneFile {
  get(): SceneFileState;
  subscribe(listener: () => void): () => void;
  /** Looks at the disk. A session without unsaved work takes the file as it is now. */
  refresh(): Promise<void>;
  /** Gives whether the document is now on disk. */
  save(): Promise<boolean>;
  /** Ends a conflict. The side that loses is first given to `keepCopy`. */
  resolve(choice: "mine" | "theirs" | "both"): Promise<void>;
  /** Gives the document, as it is now, to `keepCopy`. */
  download(): void;
}

/** Ties a session to the file that a save endpoint has. `keepCopy` saves text somewhere else, as a download. */
export function createSceneFile(
  session: EditorSession,
  keepCopy: (name: string, text: string) => void,
  url?: string,
): SceneFile {
  const listeners = new Set<() => void>();
  let state: SceneFileState = { isSaving: false };
  /** What the session's edits started from, and the revision of the file that held it, once that is known. */
  let base: { document: EditorDocument; revision?: string | null } = {
    document: session.isDirty() ? createEmptyEditorDocument() : session.document(),
  };
  let last: Promise<unknown> = Promise.resolve();

  function set(patch: Partial<SceneFileState>): void {
    state = { ...state, ...patch };
    for (const listener of [...listeners]) listener();
  }

  function inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = last.then(work);
    last = done.catch(() => {});
    return done;
  }

  function copy(document: EditorDocument, tag = ""): void {
    const stem = (state.manifest?.path ?? "scene").replace(/^.*\/|\.json$/gi, "");
    keepCopy(`${stem}${tag}.json`, writeEditorDocument(document));
  }

  function compare({ json, revision }: EditorManifest): Trouble | undefined {
    if (revision === base.revision) return undefined;
    if (json === null) {
      base = { ...base, revision };
      return undefined;
    }
    const parsed = parseEditorDocument(json);
    if (!parsed.ok) return { kind: "broken", detail: parsed.detail };
    const theirs = parsed.document;
    if (writeEditorDocument(theirs) !== writeEditorDocument(base.document)) {
      if (session.isDirty()) {
        return { kind: "conflict", theirs, merged: mergeDocuments(base.document, session.document(), theirs) };
      }
      session.reset(theirs);
    }
    base = { document: theirs, revision };
    return undefined;
  }

  async function look(): Promise<void> {
    try {
      const manifest = await loadEditorManifest(url);
      set({ manifest, trouble: compare(manifest) });
    } catch (error) {
      set({ trouble: { kind: "away", detail: messageOf(error) } });
    }
  }

  async function write(revision: string | null | undefined): Promise<boolean> {
    const { manifest } = state;
    if (!manifest) return false;
    session.endMerge();
    const document = session.document();
    const json = writeEditorDocument(document);
    set({ isSaving: true });
    const answer = await saveToProject({ kind: "editor-document", gameId: manifest.gameId, json, revision }, url);
    if (answer.ok) {
      base = { document, revision: answer.revision };
      session.markSaved(document);
      set({ manifest: { ...manifest, json, revision: answer.revision ?? null }, trouble: undefined });
    } else {
      await look();
      // The file is gone, or only its layout changed.
      if (!state.trouble && base.revision !== revision) return write(base.revision);
      set({ trouble: state.trouble ?? { kind: "refused", detail: answer.detail ?? String(answer.reason) } });
    }
    set({ isSaving: false });
    return answer.ok;
  }

  async function save(): Promise<boolean> {
    if (base.revision === undefined || state.trouble) await look();
    return state.trouble === undefined && write(base.revision);
  }

  async function resolve(choice: "mine" | "theirs" | "both"): Promise<void> {
    // Either side may have changed again since the choice was offered.
    await look();
    const { trouble, manifest } = state;
    if (trouble?.kind !== "conflict" || !manifest) return;
    if (choice === "mine") {
      copy(trouble.theirs, ".from-disk");
      await write(manifest.revision);
    } else if (choice === "theirs") {
      copy(session.document(), ".unsaved");
      session.reset(trouble.theirs);
      base = { document: trouble.theirs, revision: manifest.revision };
      set({ trouble: undefined });
    } else if (trouble.merged.ok) {
      const saved = session.document();
      session.reset(trouble.merged.document);
      // Until the write succeeds, the merged document is unsaved work on top of theirs.
      session.markSaved(saved);
      base = { document: trouble.theirs, revision: manifest.revision };
      await write(manifest.revision);
    }
  }

  return {
    get: () => state,
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    refresh: () => inTurn(look),
    save: () => inTurn(save),
    resolve: (choice) => inTurn(() => resolve(choice)),
    download: () => copy(session.document()),
  };
}
