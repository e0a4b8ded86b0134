import { type ReactNode, useCallback, useEffect } from "react";
import { findStaleBakes } from "../actions/bakeCommand.js";
import { useEditor, useSessionValue } from "../useEditor.js";
import { useSceneFile } from "./useSceneFile.js";

/** The state of the file and the button that saves it. It takes Ctrl+S, and looks at the disk when the page is returned to. */
export function SaveControls(): ReactNode {
  const store = useEditor();
  const { file, manifest, trouble, isSaving } = useSceneFile();
  const isDirty = useSessionValue((session) => session.isDirty());

  const save = useCallback(async () => {
    if (await file.save()) {
      const stale = findStaleBakes(store.session.document(), store.playable?.game);
      if (stale.length > 0)
        store.set({ notice: { text: `Saved. Bake again to update the navmesh ${stale.join(", ")}.` } });
    } else if (file.get().trouble?.kind === "away") {
      file.download();
      store.set({ notice: { text: "The dev server is away, so the scene was downloaded.", isError: true } });
    }
  }, [store, file]);

  useEffect(() => {
    const refresh = (): void => void file.refresh();
    function onKeyDown(event: KeyboardEvent): void {
      if (!(event.ctrlKey || event.metaKey) || event.altKey || event.key.toLowerCase() !== "s") return;
      event.preventDefault();
      // A field that is being typed in hears the keys after this, and commits.
      if (!event.repeat) setTimeout(save);
    }
    refresh();
    window.addEventListener("focus", refresh);
    window.addEventListener("keydown", onKeyDown, true);
    return () => {
      window.removeEventListener("focus", refresh);
      window.removeEventListener("keydown", onKeyDown, true);
    };
  }, [file, save]);

  function status(): string {
    if (isSaving) return "Saving…";
    if (trouble) return isDirty ? "Not saved" : "Cannot save";
    if (isDirty) return "Unsaved changes";
    return manifest ? (manifest.json === null ? "New file" : "Saved") : "Opening…";
  }

  return (
    <div className="jge-save">
      <span title={manifest?.path}>{manifest?.path}</span>
      <output aria-label="Save state" data-tone={trouble ? "error" : isDirty ? "warn" : undefined}>
        {status()}
      </output>
      <button
        type="button"
        title="Load the file again, and download what is unsaved"
        disabled={!isDirty || !manifest}
        onClick={() => file.resolve("theirs")}
      >
        Revert
      </button>
      <button type="button" className="jge-primary" title="Save (Ctrl+S)" onClick={save}>
        Save
      </button>
    </div>
  );
}
