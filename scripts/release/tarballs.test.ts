import { beforeAll, expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core";
import { filterProblems } from "@arethetypeswrong/core/problems";
import { publint } from "publint";
import { findFiles, readWorkspaces } from "../workspace.js";
import { pack, tarballOf } from "./pack.fixture.js";

beforeAll(pack, 60_000);

for (const { manifest } of readWorkspaces("packages/*")) {
  const file = tarballOf(manifest.name);

  test(`${manifest.name} is packed with its documents and every skill, and without tests`, () => {
    const paths = execFileSync("tar", ["-tzf", file], { encoding: "utf8" }).split(/\r?\n/);
    const wanted = ["README.md", "CHANGELOG.md", "LICENSE", ...findFiles("skills/**/*.md")];
    expect(paths).toEqual(expect.arrayContaining(wanted.map((path) => `package/${path}`)));
    expect(paths.filter((path) => /^package\/dist\/(?!node_modules).*\.(test|fixture)\./.test(path))).toEqual([]);
  });

  test(`${manifest.name} passes publint`, async () => {
    const tarball = new Uint8Array(readFileSync(file)).buffer;
    const { messages } = await publint({ pack: { tarball }, level: "warning" });
    expect(messages).toEqual([]);
  });

  test(`${manifest.name} has the right types for ESM`, async () => {
    const analysis = await checkPackage(createPackageFromTarballData(readFileSync(file)));
    expect(analysis.types).toEqual({ kind: "included" });
    for (const resolutionKind of ["node16-esm", "bundler"]) {
      expect(filterProblems(analysis, { resolutionKind })).toEqual([]);
    }
  }, 60_000);
}
