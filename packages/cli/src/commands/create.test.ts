// That a created game installs, passes its tests and runs is tested in scripts/release.
import { expect, test } from "bun:test";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { tempTree } from "../../../../scripts/testing/tempTree.fixture.js";
import { findFiles, readWorkspaces, root } from "../../../../scripts/workspace.js";
import template from "../../templates/base/package.json";
import { slugOf } from "../project/writeTemplate.js";
import { runCli } from "../testing/runCli.fixture.js";

test("a game is written into an empty folder, with its choices, the skills and the SDK as files", async () => {
  const title = "Zoë's <b> $& __SLUG__";
  const cwd = tempTree({});
  const flags = ["--no-install", "--json", "--shape=solo", "--scene=empty", "--ground=flat", "--player=fox"];
  const { stdout } = await runCli(["create", `games/${title}`, ...flags], { cwd });
  const folder = join(cwd, "games", title);
  expect(JSON.parse(stdout)).toEqual({ folder, name: "zoe-s-b-slug", installed: false });

  const read = (file) => readFileSync(join(folder, file), "utf8");
  expect(read("index.html")).toContain("<title>Zoë's &#60;b&#62; $&#38; __SLUG__</title>");
  expect(read("README.md")).toStartWith("# Zoë's \\<b\\> $\\& \\_\\_SLUG\\_\\_\n");
  expect(read("src/rules/game.ts")).toContain('name: "zoe-s-b-slug"');
  expect(read("src/rules/ground.ts")).toContain("flat(");
  expect(read("src/page/main.tsx")).not.toContain("wsUrl");
  expect(read("src/page/playerModel.ts")).toContain("#ee7b30");
  expect(read(".gitignore")).toContain("node_modules");
  expect(existsSync(join(folder, "src/rules/crystals.ts"))).toBe(false);
  expect(findFiles("**/*", join(folder, ".agents/skills"))).toEqual(findFiles("**/*", join(root, "skills")));

  const { dependencies, devDependencies } = JSON.parse(read("package.json"));
  const ours = Object.entries({ ...dependencies, ...devDependencies }).filter(([name]) => name.includes("jgengine"));
  const vendored = readdirSync(join(folder, "vendor")).map((file) => `file:vendor/${file}`);
  expect(ours.map(([, spec]) => spec).sort()).toEqual(vendored.sort());
  expect(Object.keys(devDependencies).filter((name) => name.startsWith("@jgengine/"))).toEqual(
    ["assets", "editor", "navbake"].map((name) => `@jgengine/${name}`),
  );
}, 60_000);

test.each([
  [["taken"], "already has files"],
  [["taken/.keep"], "is a file"],
  [[" "], "needs a name"],
  [["C# quest"], 'its path has "#"'],
  [["new", "--shape", "shared-world-builder", "--ground", "flat"], "takes no --ground"],
  [["new", "--player", "cat"], "fox, robot, scout"],
])("create %j is refused, and writes nothing", async (args, cause) => {
  const cwd = tempTree({ "taken/.keep": "mine" });
  expect(await runCli(["create", ...args], { cwd })).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining(cause),
  });
  expect(readdirSync(cwd, { recursive: true }).sort()).toEqual(["taken", join("taken", ".keep")]);
});

test.each([
  ["Café Rush", "cafe-rush"],
  ["Cafe\u0301 Rush", "cafe-rush"],
  ["  _Top 10!", "top-10"],
  ["森", "game"],
])("%j is named %s", (title, slug) => {
  expect(slugOf(title)).toBe(slug);
});

test("a new game gets the versions of libraries that the example is tested with", () => {
  const [{ manifest }] = readWorkspaces("examples/commons");
  const tested = { ...manifest.dependencies, ...manifest.devDependencies };
  const pins = Object.entries({ ...template.dependencies, ...template.devDependencies });
  expect(tested).toMatchObject(Object.fromEntries(pins.filter(([name]) => name in tested)));
});
