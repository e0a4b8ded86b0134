import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { version } from "../../packages/core/package.json";
import { root } from "../workspace.js";

let isPacked = false;

/** Does what `npm run pack` does after building, once for all tests. */
export function pack(): void {
  if (!isPacked) execFileSync("node", ["packages/cli/dist/packs/main.js"], { cwd: root });
  isPacked = true;
}

export function tarballOf(name: string): string {
  return join(root, "dist/packs", `${name.replace("@jgengine/", "jgengine-")}-${version}.tgz`);
}
