import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { tempTree } from "../../../../scripts/testing/tempTree.fixture.js";
import { root } from "../../../../scripts/workspace.js";

/** A temporary project with these files, from which the repository's packages and zod can be imported. */
export function gameProject(files: Record<string, string>): string {
  const folder = tempTree({ "package.json": '{ "type": "module" }', ...files });
  symlinkSync(join(root, "node_modules"), join(folder, "node_modules"), "junction");
  return folder;
}
