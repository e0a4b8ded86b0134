import { expect, spyOn, test } from "bun:test";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadEditorManifest, saveToProject } from "@jgengine/core/devtools/saveEndpoint";
import { editorHostPlugin } from "@jgengine/node/editorHostPlugin";
import { build, createServer } from "vite";
import { tempTree } from "../../../scripts/testing/tempTree.fixture.js";
import { until } from "../../node/src/testing/until.fixture.js";
import { devHost } from "./devHost.js";

const titled = (title) => JSON.stringify({ version: 1, meta: { title } });
const IMPORT = 'import scene from "./scene.json" with { type: "json" };';

test("a saved scene reaches the host and reloads no page, and one changed by hand does both", async () => {
  const root = tempTree({
    "src/scene.json": titled("first"),
    "src/page.js": `${IMPORT} document.title = scene.meta.title;`,
    "src/host.js": `${IMPORT} export const createHost = (http) => ({ start() { http.title = scene.meta.title; }, close() {} });`,
  });
  // Vite decides for the page before it asks any plugin about the server.
  const updates = [];
  const witness = {
    name: "witness",
    hotUpdate({ file }) {
      if (this.environment.name === "ssr" && file.endsWith("scene.json")) updates.push(file);
    },
  };
  const plugins = [devHost("src/host.js"), editorHostPlugin(), witness];
  const vite = await createServer({
    root,
    configFile: false,
    logLevel: "silent",
    plugins,
    server: { host: "127.0.0.1", port: 0 },
  });
  try {
    await vite.listen();
    const site = `http://127.0.0.1:${vite.httpServer.address().port}`;
    const textAt = async (path) => (await fetch(site + path)).text();
    const sent = spyOn(vite.environments.client.hot, "send");
    const reloads = () => sent.mock.calls.filter(([{ type }]) => type === "full-reload").length;
    await textAt("/src/page.js");
    expect(await textAt("/src/scene.json?import")).toContain("first");
    await until(() => vite.httpServer.title === "first");
    await until(() => Object.values(vite.watcher.getWatched()).flat().includes("scene.json"));

    const { gameId, revision } = await loadEditorManifest(`${site}/__jgengine`);
    const request = { kind: "editor-document", gameId, revision, json: titled("saved") };
    expect((await saveToProject(request, `${site}/__jgengine`)).ok).toBe(true);
    await until(() => updates.length > 0);
    expect(await textAt("/src/scene.json?import")).toContain("saved");
    expect([vite.httpServer.title, reloads()]).toEqual(["saved", 0]);

    // The watcher drops a change that comes right after another.
    await until(() => {
      if (vite.httpServer.title === "saved")
        writeFileSync(join(root, "src/scene.json"), `\ufeff${titled("typed")}\r\n`);
      return reloads() > 0;
    });
    expect(vite.httpServer.title).toBe("typed");
  } finally {
    await vite.close();
  }
});

test("a broken scene fails a build and a page with its line, and a sound one has any line ends", async () => {
  const projectWith = (line) => ({
    root: tempTree({
      "src/scene.json": `\ufeff{\r\n"version": 1,\r\n${line}\r\n}`,
      "main.js": IMPORT.replace("./", "./src/"),
    }),
    configFile: false,
    logLevel: "silent",
    plugins: [editorHostPlugin()],
    build: { ssr: "main.js", write: false },
    server: { middlewareMode: true, ws: false, watch: null },
  });
  await build(projectWith('"objects": []'));
  for (const line of ['"version": 1', '"objcts": []', "<<<<<<< HEAD"])
    await expect(build(projectWith(line))).rejects.toThrow("scene.json is broken. Line 3, column 1: ");
  const vite = await createServer(projectWith('"version": 1'));
  const failure = await vite.transformRequest("/src/scene.json").catch((error) => error);
  await vite.close();
  expect(failure).toMatchObject({ message: expect.stringContaining('"version"'), loc: { line: 3 } });
});
