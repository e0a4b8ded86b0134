import { useSyncExternalStore } from "react";
import type { EditorStore } from "../editorStore.js";
import { useEditor } from "../useEditor.js";
import { download } from "./download.js";
import { draftsIn } from "./drafts.js";
import { createSceneFile, type SceneFile, type SceneFileState } from "./sceneFile.js";

const files = new WeakMap<EditorStore, SceneFile>();

/** An editor's file. Like unsaved work, it and its warning on leaving the page outlast the editor's closing. */
export function sceneFileOf(store: EditorStore): SceneFile {
  const known = files.get(store);
  if (known) return known;
  const file = createSceneFile(store.session, {
    keepCopy: download,
    drafts: draftsIn(() => sessionStorage),
    onRestore: () => store.set({ notice: { text: "Your unsaved changes are back. Revert drops them." } }),
  });
  files.set(store, file);
  globalThis.window?.addEventListener("beforeunload", (event) => {
    if (store.session.isDirty()) event.preventDefault();
  });
  // A dev server reloads the page whenever code or the scene changes, and when it comes back.
  globalThis.window?.addEventListener("pagehide", file.leave);
  return file;
}

/** The file of the editor around this component, and what is known of it. */
export function useSceneFile(): SceneFileState & { readonly file: SceneFile } {
  const file = sceneFileOf(useEditor());
  return { file, ...useSyncExternalStore(file.subscribe, file.get) };
}
