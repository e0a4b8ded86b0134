import { createHash } from "node:crypto";
import type { EditorManifest, SaveEndpointResponse } from "@jgengine/core/devtools/saveEndpoint";
import { MAX_SCENE_LENGTH } from "@jgengine/core/internal";
import { parseEditorDocument, writeEditorDocument } from "@jgengine/core/scene";
import { realDisk } from "../store/disk.js";
import { EditorRefusal } from "./editorRefusal.js";
import { pathFrom, realPathIn, replaceFile } from "./projectFiles.js";

/** The scene document of a project. Its methods are called one at a time. */
export interface SceneFile {
  read(): Promise<Pick<EditorManifest, "path" | "json" | "revision">>;
  /** `revision` is that of the file which the author edited. */
  save(json: string, revision: unknown): Promise<SaveEndpointResponse>;
  /** Whether a changed file is the scene, and holds what `save` last wrote. */
  isOwnChange(changed: string): Promise<boolean>;
}

/** Reads and saves a scene inside a project, as the endpoint does, for a tool without a server. A refusal rejects. */
export function createSceneFile(root: string, file: string): SceneFile {
  const path = pathFrom(root, file);
  let written: { readonly real: string; readonly revision: string | null } | undefined;

  function changedOnDisk(bytes: Buffer | null): EditorRefusal {
    const detail = `${path} was ${bytes ? "changed" : "deleted"} after the editor read it, so it was not saved.`;
    return new EditorRefusal(409, "changed-on-disk", detail, { path, revision: revisionOf(bytes) });
  }

  return {
    async read() {
      const bytes = await realDisk.read(await realPathIn(root, file));
      return { path, json: bytes?.toString() ?? null, revision: revisionOf(bytes) };
    },
    async save(json, revision) {
      const parsed = parseEditorDocument(json);
      if (!parsed.ok) throw new EditorRefusal(422, "bad-document", parsed.detail);
      const real = await realPathIn(root, file);
      const former = await realDisk.read(real);
      const onDisk = former && parseEditorDocument(former.toString());
      if (onDisk && !onDisk.ok) {
        const detail = `${path} is broken, and was not overwritten. Mend it or move it away. ${onDisk.detail}`;
        throw new EditorRefusal(409, "broken-on-disk", detail, { path });
      }
      const canonical = writeEditorDocument(parsed.document);
      // A file keeps its line ends, or every line of it would show as changed.
      const text = former?.includes("\r\n") ? canonical.replaceAll("\n", "\r\n") : canonical;
      if (text.length > MAX_SCENE_LENGTH) {
        throw new EditorRefusal(413, "too-large", `The scene would have more than ${MAX_SCENE_LENGTH} characters.`);
      }
      const bytes = Buffer.from(text);
      // A retry of a save whose answer was lost finds its own text there.
      if (!former?.equals(bytes)) {
        if ((revision ?? null) !== revisionOf(former)) throw changedOnDisk(former);
        if (!(await replaceFile(real, bytes, former))) throw changedOnDisk(await realDisk.read(real));
        written = { real, revision: revisionOf(bytes) };
      }
      return { ok: true, path, revision: revisionOf(bytes) };
    },
    async isOwnChange(changed) {
      if (!written || ![file, written.real].some((name) => pathFrom(name, changed) === "")) return false;
      if (revisionOf(await realDisk.read(written.real)) !== written.revision) written = undefined;
      return written !== undefined;
    },
  };
}

/** Throws for a broken scene, with the `loc` by which Vite shows the line. */
export function checkSceneText(file: string, text: string): void {
  const parsed = parseEditorDocument(text);
  if (parsed.ok) return;
  const { detail, line, column = 1 } = parsed;
  throw Object.assign(new Error(`${file} is broken. ${detail}`), line && { loc: { file, line, column: column - 1 } });
}

function revisionOf(bytes: Buffer | null): string | null {
  return bytes && createHash("sha256").update(bytes).digest("hex").slice(0, 32);
}
