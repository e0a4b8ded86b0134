import { platformFetch } from "../base/platformDefaults.js";
import type { SceneAsset } from "../game/scene/editorDocument.js";
import type { TunableDelta, TunableRefusal } from "./rewriteTunables.js";

/** Where `editorHostPlugin` answers on a dev server. */
export const SAVE_ENDPOINT_PATH = "/__jgengine";

/** Where saves go. */
export interface SaveEndpointInfo {
  /** The endpoint's address. In a page that the dev server serves it is `SAVE_ENDPOINT_PATH`. */
  readonly url: string;
  /** The project that it writes to. */
  readonly gameId: string;
}

/** One write: a scene document, or tuned values for the source. */
export type SaveEndpointRequest =
  | {
      readonly kind: "editor-document";
      readonly gameId: string;
      readonly json: string;
      /** That of the file which was edited, from the manifest or the last save. Null or none says there is no file. */
      readonly revision?: string | null;
    }
  | {
      readonly kind: "tunables";
      readonly gameId: string;
      readonly deltas: readonly TunableDelta[];
    };

/** What came of a write. */
export interface SaveEndpointResponse {
  readonly ok: boolean;
  /** Why not, such as "changed-on-disk", "broken-on-disk", "bad-document" or "unreachable". */
  readonly reason?: string;
  /** The particulars, for a person. */
  readonly detail?: string;
  /** The file that was written, from the project's root. */
  readonly path?: string;
  /** That of the document now on disk. After "changed-on-disk", saving with it overwrites the other change. */
  readonly revision?: string | null;
  /** The source files that tuned values changed. */
  readonly paths?: readonly string[];
  /** The tuned values that were not written, and why. If that is all of them, the reason is "nothing-written". */
  readonly skipped?: readonly TunableRefusal[];
}

/** A model that can be placed. A `setAsset` command takes it as it is. */
export type EditorManifestAsset = SceneAsset;

/** What an editor loads at its start. */
export interface EditorManifest {
  /** What requests must name. */
  readonly gameId: string;
  /** The document's file, from the project's root. */
  readonly path: string;
  /** Its text, which may be broken, or null if there is no file yet. */
  readonly json: string | null;
  readonly revision: string | null;
  readonly assets: readonly EditorManifestAsset[];
  /** The files of the asset folder that cannot be used, and why. */
  readonly problems: readonly { readonly file: string; readonly message: string }[];
}

/** Asks the dev server for the scene and the assets. It throws with the cause if there is no answer. */
export async function loadEditorManifest(url = SAVE_ENDPOINT_PATH): Promise<EditorManifest> {
  const answer = await ask(`${url}/manifest`);
  if (!answer.ok) throw new Error(answer.detail);
  return (answer as SaveEndpointResponse & { readonly manifest: EditorManifest }).manifest;
}

/**
 * Sends a write to the dev server. Every failure is a returned value.
 * @capability Save a scene or tuned values into the project from the browser
 */
export function saveToProject(request: SaveEndpointRequest, url = SAVE_ENDPOINT_PATH): Promise<SaveEndpointResponse> {
  return ask(`${url}/save`, "application/json", JSON.stringify(request));
}

/** Copies a file into the asset folder, under a name such as `props/Old chair.glb`. It never replaces another file, and refuses one that cannot be used. */
export function importAssetFile(
  name: string,
  bytes: Uint8Array,
  url = SAVE_ENDPOINT_PATH,
): Promise<SaveEndpointResponse> {
  return ask(`${url}/import?name=${encodeURIComponent(name)}`, "application/octet-stream", bytes);
}

async function ask(url: string, type?: string, body: string | Uint8Array = ""): Promise<SaveEndpointResponse> {
  try {
    const response = await platformFetch(
      url,
      type ? { method: "POST", headers: { "content-type": type }, body } : undefined,
    );
    const answer = (await response.json().catch(() => null)) as SaveEndpointResponse | null;
    if (typeof answer?.ok === "boolean") return answer;
    const detail = `${url} is not a save endpoint (status ${response.status}). Add editorHostPlugin() to Vite's plugins.`;
    return { ok: false, reason: "no-endpoint", detail };
  } catch (error) {
    return { ok: false, reason: "unreachable", detail: `The dev server did not answer at ${url}: ${error}` };
  }
}
