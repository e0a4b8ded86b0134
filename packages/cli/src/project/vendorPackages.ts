import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isPacked, ownFolder } from "../ownPackage.js";
import { assembleCli } from "../packs/assembleCli.js";
import { type Dependencies, isOurs, type Manifest, readManifest, tarballName } from "../packs/manifest.js";
import { writeTarball } from "../packs/writeTarball.js";

const FIELDS = ["dependencies", "devDependencies", "optionalDependencies"] as const;
const VENDORED = /^file:(vendor\/jgengine-[\w.-]+\.tgz)$/;

/** The packages that a game with a page and a server imports. */
export const GAME_PACKAGES = ["@jgengine/core", "@jgengine/node", "@jgengine/react", "@jgengine/shell", "@jgengine/ws"];
/** Those that such a game has in development only. */
export const EDITING_PACKAGES = ["@jgengine/assets", "@jgengine/editor"];
/** Those of a command world on Convex. */
export const BUILDER_PACKAGES = ["@jgengine/convex", "@jgengine/core", "@jgengine/react"];

/**
 * Makes packages of ours `file:` dependencies of a project, with all of ours that they need and this command. Those
 * that it already has are replaced, since versions cannot be mixed. It gives each one's file. The `tools`, and what only
 * they need, are dev dependencies.
 */
export function vendorPackages(
  project: string,
  wanted: readonly string[],
  tools: readonly string[] = [],
): Record<string, string> {
  const manifest = readManifest(project);
  const before: Dependencies = Object.assign({}, ...FIELDS.map((field) => manifest[field]));
  const scratch = mkdtempSync(join(tmpdir(), "jgengine-"));
  const files: Record<string, string> = {};
  try {
    const cli = isPacked ? ownFolder : join(scratch, "cli");
    if (!isPacked) assembleCli(cli);
    const libraries = withNeeded(cli, [...wanted, ...tools, ...Object.keys(before).filter(isOurs)]);
    const forTools = new Set(withNeeded(cli, tools).map(({ name }) => name));
    for (const { name } of withNeeded(cli, wanted)) forTools.delete(name);
    writeTarball(cli, join(scratch, "cli.tgz"));

    files.jgengine = copyToVendor(project, join(scratch, "cli.tgz"), readManifest(cli));
    depend(manifest, "jgengine", `file:${files.jgengine}`, "devDependencies");
    for (const library of libraries) {
      files[library.name] = copyToVendor(project, join(cli, "packs", tarballName(library)), library);
      const field = forTools.has(library.name) ? "devDependencies" : "dependencies";
      depend(manifest, library.name, `file:${files[library.name]}`, field);
      for (const [peer, range] of Object.entries(library.peerDependencies ?? {})) {
        const isMissing = !library.peerDependenciesMeta?.[peer]?.optional && !Object.hasOwn(before, peer);
        if (isMissing) depend(manifest, peer, range, field);
      }
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  rewriteManifest(project, manifest);
  for (const [name, spec] of Object.entries(before)) {
    const old = isOurs(name) && VENDORED.exec(spec)?.[1];
    if (old && old !== files[name]) rmSync(join(project, old), { force: true });
  }
  return files;
}

function withNeeded(cli: string, names: readonly string[]): Manifest[] {
  const all: Manifest[] = JSON.parse(readFileSync(join(cli, "packs/index.json"), "utf8"));
  const needed = new Set(names.filter((name) => name !== "jgengine"));
  for (const name of needed) {
    const library = all.find((candidate) => candidate.name === name);
    if (!library) throw new Error(`There is no package ${name}. There are ${all.map(({ name }) => name).join(", ")}.`);
    for (const peer of Object.keys(library.peerDependencies ?? {}).filter(isOurs)) needed.add(peer);
  }
  return all.filter(({ name }) => needed.has(name));
}

/** The name has a digest, because a package manager that has seen a path may never read that file again. */
function copyToVendor(project: string, tarball: string, manifest: Manifest): string {
  const digest = createHash("sha256").update(readFileSync(tarball)).digest("hex").slice(0, 8);
  const file = `vendor/${tarballName(manifest).replace(/\.tgz$/, `-${digest}.tgz`)}`;
  mkdirSync(join(project, "vendor"), { recursive: true });
  copyFileSync(tarball, join(project, file));
  return file;
}

/** A dependency stays in the fields that the project chose for it. */
function depend(manifest: Manifest, name: string, spec: string, usualField: (typeof FIELDS)[number]): void {
  const chosen = FIELDS.filter((field) => manifest[field]?.[name] !== undefined);
  for (const field of chosen.length > 0 ? chosen : [usualField]) {
    const entries = Object.entries({ ...manifest[field], [name]: spec });
    manifest[field] = Object.fromEntries(entries.sort(([a], [b]) => a.localeCompare(b, "en")));
  }
}

/** It keeps the file's indentation and line ends. */
function rewriteManifest(project: string, manifest: Manifest): void {
  const file = join(project, "package.json");
  const old = readFileSync(file, "utf8");
  const text = `${JSON.stringify(manifest, null, /^[ \t]+/m.exec(old)?.[0] ?? 2)}\n`;
  writeFileSync(file, old.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text);
}
