import { expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { tempTree } from "../../../../scripts/testing/tempTree.fixture.js";
import { runCli } from "../testing/runCli.fixture.js";

const vendored = expect.stringMatching(/^file:vendor\/jgengine-.*\.tgz$/);

test("a package comes with what it needs, replaces older ones, and leaves the rest of the project as it was", async () => {
  const manifest = {
    name: "mine",
    dependencies: { react: "19.0.0" },
    devDependencies: { "@jgengine/react": "file:vendor/jgengine-react-0.1.0.tgz" },
  };
  const cwd = tempTree({
    "package.json": `\uFEFF${JSON.stringify(manifest, null, "\t").replaceAll("\n", "\r\n")}`,
    "pnpm-lock.yaml": "",
    "vendor/jgengine-react-0.1.0.tgz": "",
    "vendor/other.tgz": "",
  });
  expect((await runCli(["add", "sql", "node", "--no-install"], { cwd })).stdout).toContain("pnpm install");

  const text = readFileSync(join(cwd, "package.json"), "utf8");
  expect(text).toStartWith('{\r\n\t"name"');
  expect(JSON.parse(text)).toEqual({
    name: "mine",
    dependencies: {
      "@jgengine/core": vendored,
      "@jgengine/node": vendored,
      "@jgengine/sql": vendored,
      "@jgengine/ws": vendored,
      pg: "^8.11.0",
      react: "19.0.0",
      "react-dom": "^19.0.0",
    },
    devDependencies: { "@jgengine/react": vendored, jgengine: vendored },
  });
  const files = readdirSync(join(cwd, "vendor"));
  expect(files.filter((file) => !text.includes(file))).toEqual(["other.tgz"]);

  await runCli(["add", "--no-install"], { cwd });
  expect(readFileSync(join(cwd, "package.json"), "utf8")).toBe(text);
}, 60_000);

test.each([
  [{}, [], "There is no package.json here"],
  [{ "package.json": "{ name: 1 }" }, [], "Cannot read package.json"],
  [{ "package.json": "{}" }, ["sequel"], "There is no package @jgengine/sequel"],
])("in %j, add %j is refused, and writes nothing", async (files, args, cause) => {
  const cwd = tempTree(files);
  expect(await runCli(["add", ...args], { cwd })).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining(cause),
  });
  expect(readdirSync(cwd)).toEqual(Object.keys(files));
});
