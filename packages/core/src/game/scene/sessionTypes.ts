import type { Outcome } from "../../base/result.js";
import type { EditorCommand } from "./editorCommand.js";
import type { EditorDocument, SceneSection } from "./editorDocument.js";
import type { SceneEntry } from "./sceneItems.js";

/** What a listener is told. */
export interface EditorChange {
  /** The items that were added, changed or removed. */
  readonly ids: readonly string[];
  readonly sections: readonly SceneSection[];
  /** Whether an item came, went or got another parent. A drag leaves it false. */
  readonly structure: boolean;
  /** Whether the selection changed. */
  readonly selection: boolean;
}

/** How a command joins the history. */
export interface EditorRunOptions {
  /** Commands in a row with the same key are undone as one step, until `endMerge`. */
  readonly merge?: string;
  /** Takes the place of what this `merge` has done so far, so that a drag can give its whole offset each time. */
  readonly replace?: boolean;
}

/** What `createEditorSession` takes. */
export interface EditorSessionOptions {
  /** The most steps that can be undone. Defaults to 200. */
  readonly historyLimit?: number;
}

/** A document being edited. What it gives is frozen, and stays the same value until it changes. */
export interface EditorSession {
  /** Applies all of a command or none. `created` has the ids of what it added or copied, without their descendants. */
  run(command: EditorCommand, options?: EditorRunOptions): Outcome<{ readonly created: readonly string[] }>;
  /** Closes the step that is being merged. */
  endMerge(): void;
  /** Takes back the step that is being merged, and leaves nothing to redo of it. */
  cancelMerge(): void;
  /** Gives false if there is nothing to undo. The selection comes back too. */
  undo(): boolean;
  redo(): boolean;
  canUndo(): boolean;
  canRedo(): boolean;
  /** The whole document. After a change it lists the changed sections again, so do not call it during a drag. */
  document(): EditorDocument;
  /** One part of the document, at the cost of that part alone. */
  section<S extends SceneSection>(name: S): EditorDocument[S];
  get(id: string): SceneEntry | null;
  /** The ids of an item's children, or with null those of the items without a parent, in order. */
  children(parent: string | null): readonly string[];
  selection(): readonly string[];
  /** Replaces the selection. Ids that name nothing are left out. */
  select(ids: readonly string[]): void;
  /** Whether the document is other than at the last `markSaved`. Undoing back to there makes it false. */
  isDirty(): boolean;
  /** Notes what is on disk: the present document, or one that `document()` gave before a slow save. */
  markSaved(document?: EditorDocument): void;
  /** Starts again from another document, without a history. */
  reset(document: EditorDocument): void;
  /** Tells of each change, once it is whole. Gives the function that stops it. */
  subscribe(listener: (change: EditorChange) => void): () => void;
}
