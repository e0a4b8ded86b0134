import { expect, test } from "bun:test";
import { gameProject } from "./testing/gameProject.fixture.js";
import { runCli } from "./testing/runCli.fixture.js";

const check = (files, ...args) => runCli(["check", "--json", ...args], { cwd: gameProject(files) });

test("rules in TypeScript load under Node, with their own imports", async () => {
  const { stdout } = await check({
    "src/rules/name.ts": 'export const name: string = "Café";',
    "src/rules/game.ts": `import { defineGame } from "@jgengine/core"; import { name } from "./name.js";
      export const game = defineGame({ name });`,
  });
  expect(JSON.parse(stdout).name).toBe("Café");
});

test("--game names another module, whose default export will do", async () => {
  const { stdout } = await check({ "my rules.js": 'export default { name: "b" };' }, "--game", "my rules.js");
  expect(JSON.parse(stdout).name).toBe("b");
});

test.each([
  [{}, [], "give --game <file>"],
  [{}, ["--game", "a.ts"], "There is no file a.ts"],
  [{ "game.ts": "export const other = 1;" }, [], "must export its definition as `game`"],
  [{ "game.ts": "\nexport const game = {;" }, [], "game.ts:2"],
  [{ "game.ts": 'export const game = { name: "a", comands: {} };' }, [], "commands"],
  [{ "game.ts": 'throw new Error("\\x1b[2J");' }, [], "\\x1b[2J"],
])("%j %j fails with its cause", async (files, args, cause) => {
  expect(await check(files, ...args)).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining(cause) });
});

const RULES = `import { defineScene } from "@jgengine/core/scene"; import text from "../scene.json" with { type: "json" };
  export const game = { name: "a", scene: defineScene(text) };`;

test.each([
  ['"version": 1', "Line 3, column 1"],
  ['"objcts": []', 'Line 3, column 1: The scene has no field "objcts"'],
  ["<<<<<<< HEAD", "Line 3, column 1"],
])("an imported scene with %s fails with its line", async (line, cause) => {
  const files = { "src/rules/game.ts": RULES, "src/scene.json": `\ufeff{\r\n"version": 1,\r\n${line}\r\n}` };
  expect((await check(files)).stderr).toContain(`scene.json is broken. ${cause}`);
});
