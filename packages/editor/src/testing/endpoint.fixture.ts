import { onTestFinished } from "bun:test";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { editorHostPlugin } from "@jgengine/node/editorHostPlugin";
import { tempTree } from "../../../../scripts/testing/tempTree.fixture.js";

/** The real endpoint on a new project. `others` answers what is not the endpoint's, and `away` drops every request. */
export async function serveEndpoint(scene, others = () => {}) {
  const root = tempTree({ "src/scene.json": typeof scene === "string" ? scene : JSON.stringify(scene) });
  const path = join(root, "src/scene.json");
  const http = createServer();
  const use = (endpoint) =>
    http.on("request", (request, response) =>
      project.away ? request.destroy() : endpoint(request, response, () => others(request, response)),
    );
  editorHostPlugin().configureServer({ config: { root }, middlewares: { use } });
  await once(http.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => http.close().closeAllConnections());
  const project = {
    away: false,
    url: `http://127.0.0.1:${http.address().port}`,
    read: () => readFileSync(path, "utf8"),
    write: (next) => writeFileSync(path, typeof next === "string" ? next : JSON.stringify(next)),
  };
  return project;
}
