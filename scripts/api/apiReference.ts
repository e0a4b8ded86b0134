import { join, posix, resolve, sep } from "node:path";
import ts from "typescript-classic";
import { descendants } from "../checks/sourceFiles.js";
import type { Workspace } from "../workspace.js";

/** Where the reference is kept, from the top of the repository. */
export const API_REFERENCE_PATH = "skills/jgengine/api.md";

const PREAMBLE = `# JGengine API

Every export of every package, listed once under its canonical import. \`npm run docs:api\` generates this page from the
\`exports\` maps and the doc comments.`;

interface EntryPoint {
  path: string;
  declarationFile: string;
  owner: Workspace;
}

/** One way to import a symbol. */
interface Export {
  name: string;
  entry: EntryPoint;
}

const printer = ts.createPrinter({ newLine: ts.NewLineKind.LineFeed });

/** The reference for built packages, and their exports that lack a doc comment. */
export function apiReference(packages: Workspace[]): { markdown: string; undocumented: string[] } {
  const entries = packages.flatMap(entryPointsOf);
  const program = ts.createProgram(
    entries.map((entry) => entry.declarationFile),
    { module: ts.ModuleKind.NodeNext, noLib: true, types: [] },
  );
  const checker = program.getTypeChecker();
  const exported = exportsBySymbol(program, entries);
  const sections = [PREAMBLE];
  const undocumented: string[] = [];

  for (const entry of entries) {
    const here = [...exported].filter(([, [canonical]]) => canonical.entry === entry);
    if (here.length > 0) sections.push(`## ${entry.path}`);
    for (const [symbol, [{ name }, ...others]] of here.sort(([, [a]], [, [b]]) => (a.name < b.name ? -1 : 1))) {
      if (symbol.getDocumentationComment(checker).length === 0) undocumented.push(`${name} of ${entry.path}`);
      const routes = others.map(
        (other) => `${other.name === name ? "" : `as \`${other.name}\` `}from \`${other.entry.path}\``,
      );
      sections.push(`### ${name}`, ...(routes.length > 0 ? [`Also ${routes.join(", ")}.`] : []), codeBlock(symbol));
    }
  }

  const supporting = supportingTypes([...exported.keys()], packages, checker);
  if (supporting.length > 0)
    sections.push("## Supporting types", "The signatures above mention these. They cannot be imported.");
  for (const symbol of supporting) sections.push(`### ${symbol.name}`, codeBlock(symbol));
  return { markdown: `${sections.join("\n\n")}\n`, undocumented };
}

/** The package root first, then the order of the `exports` map. */
function entryPointsOf(owner: Workspace): EntryPoint[] {
  return Object.entries(owner.manifest.exports ?? {})
    .sort(([a], [b]) => Number(b === ".") - Number(a === "."))
    .map(([key, target]) => ({
      path: posix.join(owner.manifest.name, key),
      declarationFile: join(owner.folder, target.replace(/\.js$/, ".d.ts")),
      owner,
    }));
}

/** Each symbol's imports, canonical first: from the package that declares it, under its own name, by the earliest path. */
function exportsBySymbol(program: ts.Program, entries: EntryPoint[]): Map<ts.Symbol, Export[]> {
  const checker = program.getTypeChecker();
  const exported = new Map<ts.Symbol, Export[]>();
  for (const entry of entries) {
    const file = program.getSourceFile(entry.declarationFile);
    if (!file) throw new Error(`${entry.path} has no ${entry.declarationFile}. Check its exports map and the build.`);
    const module = checker.getSymbolAtLocation(file);
    for (const alias of module ? checker.getExportsOfModule(module) : []) {
      const symbol = resolveAlias(alias, checker);
      const rank = (way: Export): number =>
        (declares(way.entry.owner, symbol) ? 0 : 2) + (way.name === symbol.name ? 0 : 1);
      const ways = [...(exported.get(symbol) ?? []), { name: alias.name, entry }];
      exported.set(
        symbol,
        ways.sort((a, b) => rank(a) - rank(b)),
      );
    }
  }
  return exported;
}

/** Our unexported declarations that the exported ones mention, however indirectly, so that no field goes unlisted. */
function supportingTypes(exported: ts.Symbol[], packages: Workspace[], checker: ts.TypeChecker): ts.Symbol[] {
  const reached = new Set(exported);
  for (const symbol of reached) {
    for (const name of statementsOf(symbol).flatMap((node) => descendants(node).filter(ts.isIdentifier))) {
      const found = checker.getSymbolAtLocation(name);
      const mentioned = found && resolveAlias(found, checker);
      if (!mentioned || statementsOf(mentioned).length === 0) continue;
      if (packages.some((owner) => declares(owner, mentioned))) reached.add(mentioned);
    }
  }
  return [...reached].slice(exported.length).sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
}

function resolveAlias(symbol: ts.Symbol, checker: ts.TypeChecker): ts.Symbol {
  return symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
}

function declares(owner: Workspace, symbol: ts.Symbol): boolean {
  const dist = join(owner.folder, "dist") + sep;
  return (symbol.declarations ?? []).some((node) => resolve(node.getSourceFile().fileName).startsWith(dist));
}

/** The top-level statements that declare a symbol; none for a member or a parameter. */
function statementsOf(symbol: ts.Symbol): ts.Node[] {
  return (symbol.declarations ?? [])
    .map((node) => (ts.isVariableDeclaration(node) ? node.parent.parent : node))
    .filter((node) => node.parent && ts.isSourceFile(node.parent));
}

function codeBlock(symbol: ts.Symbol): string {
  const code = statementsOf(symbol)
    .map((node) => printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()))
    .join("\n")
    .replace(/^(export )?(declare )?/gm, "")
    .replace(/^ +private .*\n|import\("\.[^"]*"\)\./gm, "");
  return `\`\`\`ts\n${code}\n\`\`\``;
}
