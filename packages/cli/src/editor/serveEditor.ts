import { existsSync } from "node:fs";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { join } from "node:path";
import { listen, serveEscapedFiles } from "@jgengine/node";
import { editorHostPlugin } from "@jgengine/node/editorHostPlugin";
import sirv from "sirv";
import { ownFolder } from "../ownPackage.js";

type Middleware = (request: IncomingMessage, response: ServerResponse, next: () => void) => void;

/** Where a scene and its models are. */
export interface EditedProject {
  /** The folder outside which nothing is written. */
  readonly root: string;
  readonly scene: string;
  readonly assets?: string;
}

/** Serves the built editor, the save endpoint and the project's `public` folder, on loopback. */
export async function serveEditor({ root, scene, assets }: EditedProject, port: number): Promise<Server> {
  const served = join(root, "public");
  const steps: Middleware[] = [];
  const middlewares = { use: (step: Middleware) => steps.push(step) };
  editorHostPlugin({ scene, assets }).configureServer({ config: { root }, middlewares });
  steps.push(sirv(join(ownFolder, "dist/editorPage"), { etag: true, maxAge: 0 }));
  if (existsSync(served)) steps.push(serveEscapedFiles(served), sirv(served, { dev: true }));
  const http = createServer((request, response) => {
    // In another site's frame, a click could be had for an edit.
    response.setHeader("x-frame-options", "DENY");
    const run = (at: number): void =>
      at < steps.length ? steps[at](request, response, () => run(at + 1)) : void response.writeHead(404).end();
    run(0);
  });
  await listen(http, port, "127.0.0.1");
  return http;
}
