import { type EditorManifest, loadEditorManifest, saveToProject } from "@jgengine/core/devtools/saveEndpoint";
import { createQueue, messageOf } from "@jgengine/core/internal";
import {
  createEmptyEditorDocument,
  type EditorDocument,
  type EditorSession,
  parseEditorDocument,
  writeEditorDocument,
} from "@jgengine/core/scene";
import type { Drafts } from "./drafts.js";
import { type Merged, mergeDocuments } from "./mergeDocuments.js";

/** What keeps the document from being saved. */
export type Trouble =
  | { readonly kind: "away" | "broken" | "refused"; readonly detail: string }
  | { readonly kind: "conflict"; readonly theirs: EditorDocument; readonly merged: Merged };

/** What is known of the file. */
export interface SceneFileState {
  /** The endpoint's last answer. */
  readonly manifest?: EditorManifest;
  /** The last sound document that the file was seen to hold. */
  readonly onDisk?: EditorDocument;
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
  /** Ends a conflict, and "theirs" drops unsaved work without one too. The side that loses first goes to `keepCopy`. */
  resolve(choice: "mine" | "theirs" | "both"): Promise<void>;
  /** Gives the document, as it is now, to `keepCopy`. */
  download(): void;
  /** Leaves unsaved work for the next page, which takes it up at its first look. */
  leave(): void;
}

interface SceneFileOptions {
  /** Saves text somewhere else, as a download. */
  readonly keepCopy: (name: string, text: string) => void;
  readonly drafts: Drafts;
  readonly onRestore?: () => void;
  readonly url?: string;
}

const isSame = (a: EditorDocument, b: EditorDocument): boolean => writeEditorDocument(a) === writeEditorDocument(b);

/** Ties a session to the file that a save endpoint has. */
export function createSceneFile(
  session: EditorSession,
  { keepCopy, drafts, onRestore, url }: SceneFileOptions,
): SceneFile {
  const listeners = new Set<() => void>();
  let state: SceneFileState = { isSaving: false };
  /** What the session's edits started from, and the revision of the file that held it, once that is known. */
  let base: { document: EditorDocument; revision?: string | null } = {
    document: session.isDirty() ? createEmptyEditorDocument() : session.document(),
  };
  const inTurn = createQueue();

  function set(patch: Partial<SceneFileState>): void {
    state = { ...state, ...patch };
    for (const listener of [...listeners]) listener();
  }

  function copy(document: EditorDocument, tag = ""): void {
    const stem = (state.manifest?.path ?? "scene").replace(/^.*\/|\.json$/gi, "");
    keepCopy(`${stem}${tag}.json`, writeEditorDocument(document));
  }

  function takeUnsaved(document: EditorDocument): void {
    const former = session.document();
    session.reset(document);
    session.markSaved(former);
  }

  function restore(manifest: EditorManifest): void {
    const draft = drafts.read(manifest);
    if (!draft) return;
    if (session.isDirty()) copy(draft.mine, ".unsaved");
    else {
      takeUnsaved(draft.mine);
      base = { document: draft.base };
      onRestore?.();
    }
  }

  function compare({ json, revision }: EditorManifest): Trouble | undefined {
    if (revision === base.revision && !state.trouble) return undefined;
    if (json === null) {
      base = { ...base, revision };
      return undefined;
    }
    const parsed = parseEditorDocument(json);
    if (!parsed.ok) return { kind: "broken", detail: parsed.detail };
    const theirs = parsed.document;
    set({ onDisk: theirs });
    if (isSame(theirs, session.document())) session.markSaved();
    else if (!isSame(theirs, base.document)) {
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
      if (!state.manifest) restore(manifest);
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
      set({ manifest: { ...manifest, json, revision: answer.revision ?? null }, onDisk: document, trouble: undefined });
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
    if (!manifest) return;
    if (choice === "theirs" && session.isDirty()) {
      const theirs = trouble?.kind === "conflict" ? trouble.theirs : base.document;
      copy(session.document(), ".unsaved");
      session.reset(theirs);
      base = { document: theirs };
      await look();
    }
    if (trouble?.kind !== "conflict") return;
    if (choice === "mine") {
      copy(trouble.theirs, ".from-disk");
      await write(manifest.revision);
    } else if (choice === "both" && trouble.merged.ok) {
      // Until the write succeeds, the merged document is unsaved work on top of theirs.
      takeUnsaved(trouble.merged.document);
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
    leave() {
      if (!state.manifest) return;
      drafts.write(state.manifest, session.isDirty() ? { base: base.document, mine: session.document() } : undefined);
    },
  };
}
