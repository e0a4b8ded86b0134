import { basename, join, posix, relative, resolve, sep } from "node:path";
import ts from "typescript-classic";
import { supportedEntries, type Workspace } from "../workspace.js";
import { type Capability, findCapabilities } from "./findCapabilities.js";

/** One way to import a symbol. */
export interface Import {
  name: string;
  path: string;
}

/** A declaration that is exported, or that an exported one mentions. */
export interface ApiSymbol {
  name: string;
  /** The canonical one first. A type that is only mentioned has none. */
  imports: Import[];
  /** The package that declares it, and the module there, such as `core/sim/gameTime`. */
  packageName: string;
  module: string;
  isType: boolean;
  isDocumented: boolean;
  /** Its whole declaration, with its comments. */
  code: string;
  capabilities: Capability[];
}

interface EntryPoint {
  path: string;
  declarationFile: string;
  owner: Workspace;
}

const printer = ts.createPrinter({ newLine: ts.NewLineKind.LineFeed });

/** What built packages offer through their `exports` maps, and the `@capability` tags that are on none of it. */
export function readApi(packages: Workspace[]): { symbols: ApiSymbol[]; strayTags: string[] } {
  const entries = packages.flatMap(entryPointsOf);
  const program = ts.createProgram(
    entries.map((entry) => entry.declarationFile),
    { module: ts.ModuleKind.NodeNext, noLib: true, types: [] },
  );
  const checker = program.getTypeChecker();
  const exported = importsBySymbol(program, entries);
  const reached = withMentioned([...exported.keys()], packages, checker);
  const { capabilitiesOf, strayTags } = findCapabilities(program, reached);

  const symbols = reached.map((symbol): ApiSymbol => {
    const imports = exported.get(symbol) ?? [];
    const owner = packages.find((candidate) => declares(candidate, symbol));
    const statements = statementsOf(symbol);
    return {
      name: imports[0]?.name ?? symbol.name,
      imports,
      packageName: owner?.manifest.name ?? "",
      module: owner ? moduleOf(owner, statements[0]) : "",
      isType: !(symbol.flags & ts.SymbolFlags.Value),
      isDocumented: symbol.getDocumentationComment(checker).length > 0,
      code: statements.map(print).join("\n"),
      capabilities: statements.flatMap(capabilitiesOf),
    };
  });
  return { symbols, strayTags: strayTags() };
}

/** The package root first, then the order of the `exports` map. */
function entryPointsOf(owner: Workspace): EntryPoint[] {
  return supportedEntries(owner.manifest)
    .sort(([a], [b]) => Number(b === ".") - Number(a === "."))
    .map(([key, target]) => ({
      path: posix.join(owner.manifest.name, key),
      declarationFile: join(owner.folder, target.replace(/\.js$/, ".d.ts")),
      owner,
    }));
}

/**
 * Each symbol's imports, canonical first: under its own name, from a package's root, from the package that declares it,
 * by the earliest path.
 */
function importsBySymbol(program: ts.Program, entries: EntryPoint[]): Map<ts.Symbol, Import[]> {
  const checker = program.getTypeChecker();
  const found = new Map<ts.Symbol, (Import & { rank: number })[]>();
  for (const { path, declarationFile, owner } of entries) {
    const file = program.getSourceFile(declarationFile);
    if (!file) throw new Error(`${path} has no ${declarationFile}. Check its exports map and the build.`);
    const module = checker.getSymbolAtLocation(file);
    for (const alias of module ? checker.getExportsOfModule(module) : []) {
      const symbol = resolveAlias(alias, checker);
      const rank =
        (alias.name === symbol.name ? 0 : 4) +
        (path === owner.manifest.name ? 0 : 2) +
        (declares(owner, symbol) ? 0 : 1);
      found.set(symbol, [...(found.get(symbol) ?? []), { name: alias.name, path, rank }]);
    }
  }
  for (const imports of found.values()) imports.sort((a, b) => a.rank - b.rank);
  return found;
}

/** Adds our unexported declarations that the exported ones mention, however indirectly, so that no field goes unlisted. */
function withMentioned(exported: ts.Symbol[], packages: Workspace[], checker: ts.TypeChecker): ts.Symbol[] {
  const reached = new Set(exported);
  const visit = (node: ts.Node): void => {
    const found = ts.isIdentifier(node) ? checker.getSymbolAtLocation(node) : undefined;
    const mentioned = found && resolveAlias(found, checker);
    if (mentioned && statementsOf(mentioned).length > 0 && packages.some((owner) => declares(owner, mentioned))) {
      reached.add(mentioned);
    }
    // What lies under a symbol key is the engine's own, and out of a game's reach.
    if (ts.isPropertySignature(node) && ts.isComputedPropertyName(node.name)) visit(node.name);
    else node.forEachChild(visit);
  };
  for (const symbol of reached) statementsOf(symbol).forEach(visit);
  return [...reached];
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

function moduleOf(owner: Workspace, node: ts.Node): string {
  const file = relative(join(owner.folder, "dist"), node.getSourceFile().fileName);
  return posix.join(basename(owner.folder), ...file.replace(/\.d\.ts$/, "").split(sep));
}

/** A declaration as a reader wants it: without keywords that say nothing, private members and `@capability` tags. */
function print(node: ts.Node): string {
  return printer
    .printNode(ts.EmitHint.Unspecified, node, node.getSourceFile())
    .replace(/^(export )?(declare )?/gm, "")
    .replace(/^ +private .*\n|import\("\.[^"]*"\)\.|^ *\* @capability .*\n/gm, "")
    .replace(/^ *\/\*\*\n *\*\/\n|^ *\/\*\* @capability .*\n/gm, "")
    .replace(/\/\*\*\n *\* (.*)\n *\*\//g, "/** $1 */");
}
