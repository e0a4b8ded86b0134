// npm runs this when it installs the repository from git, and then keeps only `dist/cli`. It uses what npm has
// installed rather than Bun, which would be a second download.
import { execSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));

// Bun runs it too, at each install of our own, and npm runs it twice for one from git.
const isInstalledByNpm = existsSync(join(root, "node_modules/.package-lock.json"));
if (!isInstalledByNpm || existsSync(join(root, "dist/cli"))) process.exit(0);

const unbuilt = new Map(
  readdirSync(join(root, "packages")).map((name) => {
    const folder = join(root, "packages", name);
    const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    return [manifest.name, { folder, ...manifest }];
  }),
);

/** @param {string} name Built after those of ours that it names. */
function build(name) {
  const workspace = unbuilt.get(name);
  if (!unbuilt.delete(name)) return;
  for (const needed of Object.keys({ ...workspace.dependencies, ...workspace.devDependencies })) build(needed);
  execSync(workspace.scripts.build, { cwd: workspace.folder, stdio: "inherit" });
}

for (const name of [...unbuilt.keys()]) build(name);
execSync("node packages/cli/dist/packs/main.js", { cwd: root, stdio: "inherit" });
