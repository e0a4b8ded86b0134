import { expect, onTestFinished, test } from "bun:test";
import { spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadEditorManifest, saveToProject } from "@jgengine/core/devtools/saveEndpoint";
import { tempTree } from "../../../../scripts/testing/tempTree.fixture.js";
import { BIN, runCli } from "../testing/runCli.fixture.js";

const add = { type: "add", section: "objects", item: { catalogId: "crate", position: [1, 0, 2] } };

test("it serves its page, the project's files and the endpoint, in a folder with nothing installed", async () => {
  const cwd = tempTree({ "public/sky.png": "sky", "my models/Bad.GLB": "not a model", "secret.txt": "secret" });
  const args = [BIN, "editor", "levels/é 1.json", "--assets", "my models", "--port", "0", "--json"];
  const child = spawn("node", args, { cwd, stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => void child.kill());
  const { url } = JSON.parse((await child.stdout[Symbol.asyncIterator]().next()).value);
  expect(url).toStartWith("http://127.0.0.1:");

  const [, script] = /src="([^"]+)"/.exec(await (await fetch(url)).text());
  expect(await (await fetch(url + script)).text()).toContain("Search the scene");
  expect(await (await fetch(`${url}/sky.png`)).text()).toBe("sky");
  expect((await fetch(`${url}/secret.txt`)).status).toBe(404);

  const { gameId, path, problems } = await loadEditorManifest(`${url}/__jgengine`);
  expect([path, problems.map(({ file }) => file)]).toEqual(["levels/é 1.json", ["Bad.GLB"]]);
  await saveToProject({ kind: "editor-document", gameId, json: '{"version":1}' }, `${url}/__jgengine`);
  expect(existsSync(join(cwd, path))).toBe(true);
});

test("--run applies commands to the usual scene, and keeps its line ends", async () => {
  const commands = [add, { type: "transform", ids: ["crate-1"], translate: [3, 0, 0] }];
  const cwd = tempTree({ "src/scene.json": '{\r\n"version":1}', "c.json": `\ufeff${JSON.stringify(commands)}` });
  const { stdout } = await runCli(["editor", "--run", "c.json", "--json"], { cwd });
  expect(JSON.parse(stdout)).toEqual({ path: "src/scene.json", commands: 2, created: ["crate-1"], changed: true });
  const text = readFileSync(join(cwd, "src/scene.json"), "utf8");
  expect(JSON.parse(text).objects).toEqual([{ id: "crate-1", catalogId: "crate", position: [4, 0, 2] }]);
  expect(text).not.toMatch(/[^\r]\n/);
});

test.each([
  ["a refused command", '{"version":1}', JSON.stringify([add, null]), /Command 2 of 2 was refused/],
  ["a broken scene", '{"version":1,\n"objects":[,]}', JSON.stringify(add), /scene\.json is broken.*Line 2/],
  ["commands that are not JSON", '{"version":1}', "[{", /c\.json is not JSON/],
])("--run leaves the file as it is after %s", async (_, scene, commands, cause) => {
  const cwd = tempTree({ "scene.json": scene, "c.json": commands });
  const result = await runCli(["editor", "--run", "c.json"], { cwd });
  expect(result).toEqual({ code: 1, stdout: "", stderr: expect.stringMatching(cause) });
  expect(readFileSync(join(cwd, "scene.json"), "utf8")).toBe(scene);
});
