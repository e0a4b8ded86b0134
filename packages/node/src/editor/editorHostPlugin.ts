import type { IncomingMessage, ServerResponse } from "node:http";
import type { Server } from "node:net";
import { basename, resolve } from "node:path";
import {
  type EditorManifest,
  SAVE_ENDPOINT_PATH,
  type SaveEndpointResponse,
} from "@jgengine/core/devtools/saveEndpoint";
import { checkOptions, checkString, checkWhole, createQueue, messageOf } from "@jgengine/core/internal";
import { importFile, serveFile } from "./assetFiles.js";
import { EditorRefusal } from "./editorRefusal.js";
import { parseSaveRequest, readBody, refusalOf } from "./editorRequests.js";
import { listModels } from "./listModels.js";
import { isSameFile, isUnder, pathFrom } from "./projectFiles.js";
import { saveTunables } from "./saveTunables.js";
import { checkSceneText, createSceneFile } from "./sceneFile.js";

export type { EditorManifest, EditorManifestAsset } from "@jgengine/core/devtools/saveEndpoint";
export { createSceneFile, type SceneFile } from "./sceneFile.js";

/** What `editorHostPlugin` takes. */
export interface EditorHostOptions {
  /** The project, outside which nothing is written. Defaults to Vite's root, and is relative to that. */
  readonly root?: string;
  /** The document, from `root`. Defaults to `src/scene.json`. */
  readonly scene?: string;
  /** The folder of models, from `root`. Defaults to `public/assets`. One outside the project is only read. */
  readonly assets?: string;
  /** Where that folder is served. Defaults to its place under `public`, or else to `/assets`. */
  readonly assetUrl?: string;
  /** What requests must name, so that a page left open saves into no other project. Defaults to the name of `root`. */
  readonly gameId?: string;
  /** The most bytes in a request. Defaults to 256 MB. */
  readonly maxBytes?: number;
}

const USUAL_SCENE = "src/scene.json";

type Middleware = (request: IncomingMessage, response: ServerResponse, next: () => void) => void;

/** As much of a Vite plugin as this one has, so that the package needs no Vite. */
export interface EditorHostPlugin {
  readonly name: string;
  configResolved(config: { readonly root: string }): void;
  readonly transform: {
    readonly order: "pre";
    readonly filter: { readonly id: RegExp };
    handler(text: string, id: string): Promise<void>;
  };
  configureServer(server: {
    readonly config: { readonly root: string };
    readonly middlewares: { use(middleware: Middleware): unknown };
  }): void;
  hotUpdate(update: { readonly file: string }): Promise<never[] | undefined>;
}

/**
 * A Vite plugin through which the editor and devtools read and write the project. It adds nothing to a build, and
 * answers only pages of a server that listens on loopback. Its own saves of the scene reload no page. A broken scene
 * fails its import with the line and the cause, in a build too.
 * @capability Let the editor save scenes, assets and tuned values in development
 */
export function editorHostPlugin(options: EditorHostOptions = {}): EditorHostPlugin {
  const names = ["root", "scene", "assets", "assetUrl", "gameId"] as const;
  checkOptions("editorHostPlugin", options, [...names, "maxBytes"]);
  for (const name of names) checkString(`editorHostPlugin: ${name}`, options[name] ?? "");
  if (options.maxBytes !== undefined) checkWhole("editorHostPlugin: maxBytes", options.maxBytes, 1);
  if (options.assetUrl !== undefined && !/^\/(?!\/)/.test(options.assetUrl)) {
    throw new TypeError(`editorHostPlugin: assetUrl must be a path such as "/models", not "${options.assetUrl}".`);
  }
  let host: EditorHost | undefined;
  let sceneFile: string | undefined;
  return {
    name: "jgengine:editor-host",
    configResolved(config) {
      sceneFile = resolve(config.root, options.root ?? ".", options.scene ?? USUAL_SCENE);
    },
    transform: {
      order: "pre",
      filter: { id: /\.json$/i },
      // Once Vite has parsed it, its lines are gone, and so is the first of two equal keys.
      async handler(text, id) {
        if (sceneFile && (await isSameFile(id, sceneFile))) checkSceneText(id, text);
      },
    },
    configureServer({ config, middlewares }) {
      host = createEditorHost(resolve(config.root, options.root ?? "."), options);
      middlewares.use(host.handle);
    },
    // Vite has already dropped its copy of the file, and `devHost` reloads the rules whatever is given here.
    hotUpdate: async ({ file }) => ((await host?.isOwnChange(file)) ? [] : undefined),
  };
}

interface EditorHost {
  readonly handle: Middleware;
  isOwnChange(file: string): Promise<boolean>;
}

function createEditorHost(root: string, options: EditorHostOptions): EditorHost {
  const { gameId = basename(root), maxBytes = 256_000_000 } = options;
  const [file, folder, served] = [options.scene ?? USUAL_SCENE, options.assets ?? "public/assets", "public"].map(
    (path) => resolve(root, path),
  );
  if (!isUnder(root, file))
    throw new Error(`editorHostPlugin: the scene ${file} is outside the project ${root}. Set root.`);
  const usualUrl = isUnder(served, folder) ? encodeURI(`/${pathFrom(served, folder)}`) : "/assets";
  const assetUrl = (options.assetUrl ?? usualUrl).replace(/\/*$/, "/");
  const scene = createSceneFile(root, file);
  const inTurn = createQueue();

  async function answer(
    request: IncomingMessage,
    path: string,
    query: string,
  ): Promise<SaveEndpointResponse & { manifest?: EditorManifest }> {
    const route = `${request.method} ${path.slice(SAVE_ENDPOINT_PATH.length)}`;
    if (route === "GET /manifest") {
      const models = await listModels(folder, assetUrl);
      return { ok: true, manifest: { gameId, ...(await inTurn(scene.read)), ...models } };
    }
    if (route === "POST /import") {
      const bytes = await readBody(request, "application/octet-stream", maxBytes);
      return inTurn(() => importFile(root, folder, new URLSearchParams(query).get("name") ?? "", bytes));
    }
    if (route !== "POST /save")
      throw new EditorRefusal(404, "bad-request", "It takes GET /manifest, POST /save and POST /import.");
    const save = parseSaveRequest(await readBody(request, "application/json", maxBytes));
    if (save.gameId !== gameId) {
      throw new EditorRefusal(409, "wrong-game", `This server now has the project "${gameId}", so nothing was saved.`);
    }
    return inTurn(() =>
      save.kind === "tunables" ? saveTunables(root, save.deltas) : scene.save(save.json, save.revision),
    );
  }

  async function handle(request: IncomingMessage, response: ServerResponse, next: () => void): Promise<void> {
    const [path, query = ""] = (request.url ?? "").split(/\?(.*)/s);
    const refusal = (): EditorRefusal | null =>
      refusalOf(request, (request.socket as { server?: Server }).server?.address());
    if (!path.startsWith(`${SAVE_ENDPOINT_PATH}/`)) {
      // With a query it is Vite's to answer, as for `?url`.
      const isAsset = request.method === "GET" && path.startsWith(assetUrl) && query === "" && !refusal();
      if (!isAsset || !(await serveFile(folder, path.slice(assetUrl.length), response))) next();
      return;
    }
    const send = (status: number, body: SaveEndpointResponse): void =>
      void response
        .writeHead(status, { "content-type": "application/json", "cache-control": "no-store" })
        .end(JSON.stringify(body));
    try {
      const refused = refusal();
      if (refused) throw refused;
      send(200, await answer(request, path, query));
    } catch (error) {
      if (error instanceof EditorRefusal) send(error.status, error.answer);
      else send(500, { ok: false, reason: "failed", detail: messageOf(error) });
    }
  }

  return { handle, isOwnChange: (changed) => inTurn(() => scene.isOwnChange(changed)) };
}
