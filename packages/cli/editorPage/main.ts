import { loadEditorManifest } from "@jgengine/core/devtools/saveEndpoint";
import { createEditorSession, parseEditorDocument } from "@jgengine/core/scene";
import { createEditorStore, SceneEditor } from "@jgengine/editor";
import { createElement } from "react";
import { createRoot } from "react-dom/client";

// The editor itself tells of a file that is broken or a server that is away.
const manifest = await loadEditorManifest().catch(() => null);
const parsed = parseEditorDocument(manifest?.json);
const session = createEditorSession(parsed.ok ? parsed.document : undefined);
const store = createEditorStore({ session });
if (manifest) document.title = `${manifest.path} · ${manifest.gameId}`;
createRoot(document.getElementById("editor") as HTMLElement).render(createElement(SceneEditor, { store }));
