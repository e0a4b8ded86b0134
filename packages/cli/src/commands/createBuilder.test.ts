import { expect, test } from "bun:test";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { tempTree } from "../../../../scripts/testing/tempTree.fixture.js";
import { root } from "../../../../scripts/workspace.js";
import { readManifest } from "../packs/manifest.js";
import { BUILDER_PACKAGES } from "../project/vendorPackages.js";
import { BUILDER_SHAPE, writeTemplate } from "../project/writeTemplate.js";

/** Links in the repository's own copies, which must be the versions that the game asks for. */
function linkDependencies(folder) {
  const { dependencies, devDependencies } = readManifest(folder);
  const ours = Object.fromEntries(BUILDER_PACKAGES.map((name) => [name, "*"]));
  const libraries = { ...ours, ...dependencies, ...devDependencies };
  for (const [name, spec] of Object.entries(libraries)) {
    const places = ["examples/builder", "packages/convex", "."].map((user) => join(root, user, "node_modules", name));
    const installed = realpathSync(places.find(existsSync));
    expect([name, Bun.semver.satisfies(readManifest(installed).version, spec)]).toEqual([name, true]);
    const link = join(folder, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(installed, link, "junction");
  }
}

test("a new shared-world builder type-checks, and passes its own tests", async () => {
  const folder = tempTree({});
  writeTemplate(folder, "Isle Town", { shape: BUILDER_SHAPE });
  linkDependencies(folder);
  for (const [script, ...flags] of [["typescript/bin/tsc"], ["vitest/vitest.mjs", "run"]]) {
    const { status, stdout, stderr } = spawnSync("node", [join("node_modules", script), ...flags], { cwd: folder });
    expect({ status, output: `${stdout}${stderr}` }).toMatchObject({ status: 0 });
  }
}, 60_000);
