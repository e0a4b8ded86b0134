import { expect, test } from "bun:test";
import rootManifest from "../../package.json";
import { readWorkspaces } from "../workspace.js";
import { checkVersions } from "./checkVersions.js";

const manifests = (pattern) => readWorkspaces(pattern).map(({ manifest }) => manifest);
const a = { name: "a", version: "1.0.0" };

test("the packages share one version and are pinned exactly", () => {
  expect(checkVersions(manifests("packages/*"), [rootManifest, ...manifests("examples/*")])).toEqual([]);
});

test("a package at another version is reported", () => {
  expect(checkVersions([a, { name: "b", version: "1.0.1" }], [])).toEqual(["b is at 1.0.1, but a is at 1.0.0"]);
});

test.each(["^1.0.0", "workspace:*", "0.9.0"])("%s is not a pin", (range) => {
  const user = { name: "game", peerDependencies: { a: range, react: "^19" } };
  expect(checkVersions([a], [user])).toEqual([`game must pin a to 1.0.0, not ${range}`]);
});

test("a name of ours that would be fetched from a registry is reported", () => {
  const user = { name: "game", dependencies: { "@jgengine/b": "1.0.0" } };
  expect(checkVersions([a], [user])).toEqual(["game needs @jgengine/b, which is not in this repository"]);
});
