import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isGeneratedPage } from "../api/generatePages.js";
import { DEPENDENCY_FIELDS, readWorkspaces, root } from "../workspace.js";
import { readPages } from "./readPages.js";
import { sampleFiles } from "./sampleFiles.js";

/** As strict as our own source, except that a sample may show a value and not use it. */
const TSCONFIG = {
  extends: join(root, "tsconfig.base.json"),
  compilerOptions: {
    lib: ["ES2022", "DOM", "DOM.Iterable"],
    types: ["node"],
    jsx: "react-jsx",
    allowJs: true,
    checkJs: true,
    moduleDetection: "force",
    noUnusedLocals: false,
    noUnusedParameters: false,
    declaration: false,
    rootDir: "src",
    outDir: "out",
  },
  include: ["src"],
};

/**
 * Compiles the samples of all Markdown under `source` against the built packages, in one run of `tsc`, and gives the
 * errors by page and line. `project` is an empty folder, and gets the JavaScript under `out/<page>`.
 */
export function compileSamples(source: string, project: string): string[] {
  const write = (path: string, text: string): void => {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    writeFileSync(join(project, path), text);
  };
  const pages = readPages(source).filter(({ path }) => !isGeneratedPage(path));
  for (const [path, text] of sampleFiles(pages)) write(`src/${path}`, text);
  write("package.json", JSON.stringify({ type: "module" }));
  write("tsconfig.json", JSON.stringify(TSCONFIG));
  linkPackages(project);

  const command = ["run", "--silent", "tsc", "--pretty", "false", "--project", project];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { cwd: root, encoding: "utf8" });
  if (status === 0) return [];
  return `${stdout}${stderr}`
    .trim()
    .split(/\n(?! )/)
    .map((error) => error.replace(/^.*?\bsrc\/(.+?\.md)\/[^(]+\((\d+),\d+\): error /, "$1:$2: "));
}

/** Samples may import our packages, and whatever a workspace has installed. */
function linkPackages(project: string): void {
  const packages = readWorkspaces("packages/*");
  const folders = new Map(packages.map(({ manifest, folder }) => [manifest.name, folder]));
  for (const { manifest, folder } of [...packages, ...readWorkspaces("examples/*"), ...readWorkspaces(".")]) {
    for (const name of DEPENDENCY_FIELDS.flatMap((field) => Object.keys(manifest[field] ?? {}))) {
      const installed = join(folder, "node_modules", name);
      if (!folders.has(name) && existsSync(installed)) folders.set(name, realpathSync(installed));
    }
  }
  for (const [name, folder] of folders) {
    const link = join(project, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(folder, link, "junction");
  }
}
