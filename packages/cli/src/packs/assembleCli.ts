import { cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ownFolder, repository } from "../ownPackage.js";
import { bundleDependencies } from "./bundleDependencies.js";
import { copyOwnFiles, writeManifest } from "./copyOwnFiles.js";
import { isOurs, type Manifest, readManifest, tarballName } from "./manifest.js";
import { writeTarball } from "./writeTarball.js";

const IN_EVERY_PACKAGE = ["CHANGELOG.md", "LICENSE", "skills"];

/**
 * Makes, from the built repository, the `jgengine` package as users get it. It needs nothing installed beside it: its
 * dependencies are bundled, and `packs` has a tarball of every other package, with their manifests in `index.json`.
 */
export function assembleCli(target: string): void {
  const [packs, scratch] = [join(target, "packs"), join(target, "scratch")];
  mkdirSync(packs, { recursive: true });
  const libraries = readdirSync(join(repository, "packages"))
    .map((name) => join(repository, "packages", name))
    .filter((folder) => folder !== ownFolder);
  const index = libraries.sort().map((folder) => {
    const manifest = copyPackage(folder, scratch);
    writeTarball(scratch, join(packs, tarballName(manifest)));
    rmSync(scratch, { recursive: true });
    return withoutOptional(manifest, readManifest(folder));
  });
  writeFileSync(join(packs, "index.json"), JSON.stringify(index));

  copyPackage(ownFolder, target);
  // Out of sight of package managers: Bun looks up even `bundleDependencies` in the registry.
  bundleDependencies(ownFolder, join(target, "dist"));
  const dropped = { files: undefined, scripts: undefined, dependencies: undefined, devDependencies: undefined };
  writeManifest(target, { ...readManifest(ownFolder), ...dropped });
}

/** A packed manifest has all of ours as optional peers. The index keeps only those that the package cannot do without. */
function withoutOptional(packed: Manifest, { peerDependenciesMeta }: Manifest): Manifest {
  const peers = Object.entries(packed.peerDependencies ?? {});
  const needed = peers.filter(([name]) => !(isOurs(name) && peerDependenciesMeta?.[name]?.optional));
  return { ...packed, peerDependencies: Object.fromEntries(needed) };
}

function copyPackage(folder: string, target: string): Manifest {
  const manifest = copyOwnFiles(folder, target);
  cpSync(join(folder, "README.md"), join(target, "README.md"));
  for (const file of IN_EVERY_PACKAGE) cpSync(join(repository, file), join(target, file), { recursive: true });
  return manifest;
}
