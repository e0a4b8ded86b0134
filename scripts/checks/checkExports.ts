import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import type { Workspace } from "../workspace.js";

const IMPORT_EACH = `
  for (const path of process.argv.slice(1)) {
    await import(path).catch((error) => console.log(path + " does not import under Node: " + error.message));
  }`;

/** Faults in a built package's `exports` map: each entry is one explicit file, with types, that Node can import. */
export function checkExports({ folder, manifest: { name, exports, bin } }: Workspace): string[] {
  if (typeof exports !== "object" || !(exports["."] || bin)) return [`${name} has no exports map with a "." entry`];
  const problems: string[] = [];
  const importable: string[] = [];
  for (const [key, target] of Object.entries(exports)) {
    const path = posix.join(name, key);
    if (typeof target !== "string" || `${key}${target}`.includes("*") || !/^\.\/dist\/.+\.js$/.test(target)) {
      problems.push(`${path} must name one .js file in ./dist, without wildcards or conditions`);
      continue;
    }
    const missing = [target, target.replace(/\.js$/, ".d.ts")].find((file) => !existsSync(join(folder, file)));
    if (missing) problems.push(`${path} lacks ${missing}`);
    else importable.push(path);
  }
  const args = ["--input-type=module", "--eval", IMPORT_EACH, ...importable];
  const node = spawnSync("node", args, { cwd: folder, encoding: "utf8", timeout: 20_000 });
  if (node.status !== 0)
    problems.push(`Node did not exit cleanly after importing ${name}: ${node.error ?? node.stderr}`);
  return [...problems, ...(node.stdout ?? "").split("\n").filter(Boolean)];
}
