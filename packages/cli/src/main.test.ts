import { expect, test } from "bun:test";
import { version } from "../package.json";
import { runCli } from "./testing/runCli.fixture.js";

test("--version prints the package's version", async () => {
  expect(await runCli(["--version"])).toEqual({ code: 0, stdout: `${version}\n`, stderr: "" });
});

test("--help lists the commands", async () => {
  expect(await runCli(["--help"])).toMatchObject({ code: 0, stdout: expect.stringMatching(/^ {2}check /m) });
});

test.each([
  [["chek"], "Did you mean check?"],
  [["check", "--jsno"], "Did you mean --json?"],
  [["check", "extra"], "too many arguments"],
  [[], "Usage: jgengine"],
])("%j fails and says why", async (args, cause) => {
  expect(await runCli(args)).toEqual({ code: 1, stdout: "", stderr: expect.stringContaining(cause) });
});
