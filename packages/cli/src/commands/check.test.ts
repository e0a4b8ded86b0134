import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { gameProject } from "../testing/gameProject.fixture.js";
import { runCli } from "../testing/runCli.fixture.js";

const BLANK = readFileSync(new URL("../../templates/base/src/art-direction.md", import.meta.url), "utf8");
const check = (fields, files = {}) =>
  runCli(["check"], { cwd: gameProject({ "game.ts": `export const game = { name: "a", ${fields} };`, ...files }) });

test.each([
  ["is still the blank template", BLANK],
  ["is still the blank template", `\uFEFF${BLANK.replaceAll("\n", " \r\n")}`],
  ["is still the blank template", Buffer.from(`\uFEFF${BLANK}`, "utf16le")],
  ["has nothing under Mood, Shapes, Light, Interface, Motion", BLANK.replace("## Palette\n", "## Palette\n#ffaa00")],
  ["is written", "Cut paper under a desk lamp."],
])("art direction that %s is reported, and is no failure", async (verdict, text) => {
  expect(await check("", { "src/art-direction.md": text })).toEqual({
    code: 0,
    stdout: `a is valid.\nsrc/art-direction.md ${verdict}.\n`,
    stderr: "",
  });
});

test.each(["onInit", "onNewPlayer", "onTick"])("a game whose %s throws fails, and says so once", async (hook) => {
  const { code, stdout } = await check(`loop: { ${hook}() { throw new Error("no floor"); } }`);
  expect(code).toBe(1);
  expect(stdout).toMatch(new RegExp(`${hook}.*no floor`));
  expect(stdout.split("\n").length).toBeLessThan(6);
});

test("a mistyped kind in the scene is a warning", async () => {
  const rules = `import { defineScene } from "@jgengine/core/scene";
    const markers = [{ id: "start", kind: "spwan", position: [0, 0, 0] }];
    export const game = { name: "a", scene: defineScene({ version: 1, markers }) };`;
  const { code, stdout } = await check("", { "game.ts": rules });
  expect([code, stdout]).toEqual([0, expect.stringContaining('Warning: The kind "spwan" of "start"')]);
});
