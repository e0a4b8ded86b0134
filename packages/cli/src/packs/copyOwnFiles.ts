import { cpSync, existsSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { isOurs, type Manifest, readManifest } from "./manifest.js";

/**
 * Copies the `files` of one of the repository's packages, and writes the manifest that users get. There, the other
 * JGengine packages that it needs are optional peers: npm looks up an ordinary dependency in the registry even when the
 * project has it as a file, and would install a stranger's package if it had not.
 */
export function copyOwnFiles(folder: string, target: string): Manifest {
  const { files = [], scripts: _, devDependencies: __, dependencies = {}, ...rest } = readManifest(folder);
  for (const file of files) {
    if (!existsSync(join(folder, file))) throw new Error(`${folder} has no ${file}. Run \`npm run build\` first.`);
    cpSync(join(folder, file), join(target, file), { recursive: true, filter: (path) => !isLeftOver(folder, path) });
  }
  const siblings = Object.entries(dependencies).filter(([name]) => isOurs(name));
  const manifest: Manifest = {
    ...rest,
    dependencies: Object.fromEntries(Object.entries(dependencies).filter(([name]) => !isOurs(name))),
    peerDependencies: { ...Object.fromEntries(siblings), ...rest.peerDependencies },
    peerDependenciesMeta: {
      ...Object.fromEntries(siblings.map(([name]) => [name, { optional: true }])),
      ...rest.peerDependenciesMeta,
    },
  };
  writeManifest(target, manifest);
  return manifest;
}

/** `tsc` leaves behind what it made from a source file that has since moved. Its modules are those with declarations. */
function isLeftOver(folder: string, path: string): boolean {
  const module = /^dist[\\/](.+)\.(js|d\.ts)$/.exec(relative(folder, path))?.[1];
  if (!module || !existsSync(join(folder, "dist", `${module}.d.ts`))) return false;
  return !["ts", "tsx"].some((ending) => existsSync(join(folder, "src", `${module}.${ending}`)));
}

/** Writes a packed package's `package.json`. */
export function writeManifest(folder: string, manifest: Manifest): void {
  writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
}
