import { expect, test } from "bun:test";
import { pathToFileURL } from "node:url";
import { tempTree } from "../../../scripts/testing/tempTree.fixture.js";
import { readSettings } from "./readSettings.js";
import { startPageServer } from "./startServer.js";

test("a page's files are served whatever their names", async () => {
  const names = ["index.html", "wall #2.glb", "cafe\u0301.glb"];
  const folder = pathToFileURL(tempTree(Object.fromEntries(names.map((name, at) => [name, `${at}`]))));
  const { url, close } = await startPageServer(folder, readSettings({ PORT: "0" }));
  const texts = await Promise.all(
    names.map(async (name) => (await fetch(`${url}/${encodeURIComponent(name)}`)).text()),
  );
  await close();
  expect(texts).toEqual(["0", "1", "2"]);
});
