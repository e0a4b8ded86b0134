import { expect, test } from "bun:test";
import { tempTree } from "../../../../scripts/testing/tempTree.fixture.js";
import { version } from "../../package.json";
import { describeUpgrade, planUpgrade } from "../project/planUpgrade.js";
import { runCli } from "../testing/runCli.fixture.js";

const changelog = {
  "2.0.0": { migrate: ["Too far."] },
  "1.10.0": { migrate: ["Second,\nat length."] },
  "1.9.1": { migrate: [] },
  "1.9.0": { migrate: ["First."] },
  "1.2.0": { migrate: ["Already done."] },
};

test("the steps after one version and up to another are numbered, oldest first", () => {
  expect(describeUpgrade(planUpgrade(changelog, "v1.2", "1.10.0")).join("\n")).toBe(
    "## 1.9.0\n\n1. First.\n\n## 1.9.1\n\nNothing to do.\n\n## 1.10.0\n\n2. Second,\n   at length.",
  );
});

test.each([
  ["soon", "2.0.0", '--from must be a version such as 1.2.0, not "soon"'],
  ["1.2.0", "1.2.3.4", "--to must be a version"],
  ["2.0.0", "1.2.0", "is later than"],
  ["1.2.0", "3", "knows releases up to 2.0.0"],
])("from %s to %s is refused", (from, to, cause) => {
  expect(() => planUpgrade(changelog, from, to)).toThrow(cause);
});

test("by default it goes from the project's version to the command's", async () => {
  const cwd = tempTree({ "node_modules/@jgengine/core/package.json": '{ "version": "0.5.0" }' });
  const { from, to, releases } = JSON.parse((await runCli(["changelog", "--json"], { cwd })).stdout);
  expect([from, to, releases.at(-1).version]).toEqual(["0.5.0", version, version]);
  expect(releases[0].added).not.toBeEmpty();
});
