import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { checkLinks } from "../../../../scripts/docs/checkLinks.js";
import { tempTree } from "../../../../scripts/testing/tempTree.fixture.js";
import { findFiles, root } from "../../../../scripts/workspace.js";
import { runCli } from "../testing/runCli.fixture.js";

test("the basic skills are installed, one that is there is refreshed, and the project's own stay", async () => {
  const cwd = tempTree({ ".agents/skills/jgengine-world/SKILL.md": "old", ".agents/skills/mine/SKILL.md": "mine" });
  const { installed, others } = JSON.parse((await runCli(["skills", "--json"], { cwd })).stdout);
  expect(installed).toEqual(expect.arrayContaining(["jgengine", "jgengine-ui", "jgengine-verify", "jgengine-world"]));
  expect(installed).toContain("jgengine-editor");
  expect(others).toContain("jgengine-multiplayer");

  const folder = join(cwd, ".agents/skills");
  expect(findFiles("*/SKILL.md", folder)).toEqual([...installed, "mine"].map((name) => `${name}/SKILL.md`).sort());
  expect(readFileSync(join(folder, "jgengine-world/SKILL.md"), "utf8")).toContain("name: jgengine-world");
  expect(checkLinks(folder)).toEqual([]);
});

test("--all installs every file of every skill, where --dir says", async () => {
  const cwd = tempTree({});
  await runCli(["skills", "--all", "--dir", "my skills"], { cwd });
  expect(findFiles("**/*", join(cwd, "my skills"))).toEqual(findFiles("**/*", join(root, "skills")));
});
