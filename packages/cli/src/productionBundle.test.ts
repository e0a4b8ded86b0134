import { expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tempTree } from "../../../scripts/testing/tempTree.fixture.js";
import { root } from "../../../scripts/workspace.js";

// It gives the files that end up in a build. Libraries stay out, to save time.
const BUILD = `
  import { build } from "vite";
  const [root, input] = process.argv.slice(1);
  const external = /^(three|react|n8ao|postprocessing|@react-three|@gltf-transform|navcat)/;
  const resolver = { name: "ours", resolveId(id, from) {
    return from === input && id.startsWith("@jgengine/") ? this.resolve(id, root + "/src/index.ts") : null;
  } };
  const { output } = await build({
    root, configFile: false, logLevel: "error", plugins: [resolver],
    build: { write: false, minify: false, rolldownOptions: { input, external } },
  });
  console.log(output.flatMap((chunk) => chunk.moduleIds ?? []).join("\\n"));`;

test("a game that mounts the editor as the manual says has none of it in a production build", () => {
  const [, sample] = /```tsx\n(.*?)```/s.exec(readFileSync(join(root, "docs/editor.md"), "utf8"));
  const input = join(tempTree({ "main.tsx": sample }), "main.tsx");
  const filesOf = (NODE_ENV) =>
    execFileSync("node", ["--input-type=module", "--eval", BUILD, join(root, "packages/editor"), input], {
      cwd: join(root, "packages/cli"),
      env: { ...process.env, NODE_ENV },
      encoding: "utf8",
    });
  const OF_THE_EDITOR = /packages\/(editor|navbake)\/|shell\/dist\/editing\/|saveEndpoint|createEditorSession/;
  const shipped = filesOf("production");
  expect(shipped).toContain("shell/dist/GameHost.js");
  expect(shipped.split("\n").filter((file) => OF_THE_EDITOR.test(file))).toEqual([]);
  expect(filesOf("development")).toMatch(OF_THE_EDITOR);
});
