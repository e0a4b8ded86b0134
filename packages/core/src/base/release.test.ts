import { expect, test } from "bun:test";
import manifest from "../../package.json";
import { CHANGELOG, VERSION } from "../index.js";

test("the version is the package's, and its notes come first", () => {
  expect([VERSION, Object.keys(CHANGELOG)[0]]).toEqual([manifest.version, manifest.version]);
});
