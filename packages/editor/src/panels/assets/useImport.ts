import { messageOf } from "@jgengine/core/internal";
import { useCallback, useEffect, useState } from "react";
import { useSceneFile } from "../../saving/useSceneFile.js";
import { useEditor } from "../../useEditor.js";
import { droppedFiles, type FileProblem, importFiles, type NamedFile } from "./importFiles.js";

interface Importer {
  take(files: readonly NamedFile[]): Promise<void>;
  readonly isBusy: boolean;
  /** Whether files are being dragged over the page. */
  readonly isOffered: boolean;
  /** Those that the last import refused, and those in the folder that cannot be used. */
  readonly problems: readonly FileProblem[];
}

/** Imports files, which may also be dropped anywhere on the page. */
export function useImport(): Importer {
  const store = useEditor();
  const { file, manifest } = useSceneFile();
  const [refused, setRefused] = useState<readonly FileProblem[]>([]);
  const [running, setRunning] = useState(0);
  const [isOffered, setOffered] = useState(false);

  const take = useCallback(
    async (files: readonly NamedFile[]) => {
      setRunning((count) => count + 1);
      const problems = await importFiles(files);
      await file.refresh();
      setRefused(problems);
      setRunning((count) => count - 1);
      const unusable = new Set([...problems, ...(file.get().manifest?.problems ?? [])].map((each) => each.file));
      const failed = files.filter(({ name }) => unusable.has(name)).length;
      const text = `Imported ${files.length - failed} of ${files.length} files.`;
      store.set({ notice: { text: failed > 0 ? `${text} Assets says why.` : text, isError: failed > 0 } });
    },
    [store, file],
  );

  useEffect(() => {
    function hear(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // Otherwise the browser would leave the page for the file.
      event.preventDefault();
      setOffered(event.type === "dragover");
      if (event.type !== "drop") return;
      const fail = (error: unknown): void => setRefused([{ file: "The folder", message: messageOf(error) }]);
      droppedFiles(event.dataTransfer).then(take, fail);
    }
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) window.addEventListener(type, hear, listening);
    return () => listening.abort();
  }, [take]);

  return { take, isBusy: running > 0, isOffered, problems: [...refused, ...(manifest?.problems ?? [])] };
}
