import ts from "typescript-classic";
import { descendants, importsOf, readSourceFiles } from "./sourceFiles.js";

// Both lists name what is allowed, so that a global nobody thought of is refused.
const PURE_GLOBALS = new Set(
  `undefined NaN Infinity Object Array Boolean Number BigInt String Symbol RegExp JSON Reflect Proxy Promise
  Map Set WeakMap WeakSet Error TypeError RangeError SyntaxError AggregateError parseInt parseFloat
  encodeURIComponent decodeURIComponent ArrayBuffer DataView Int8Array Uint8Array Uint8ClampedArray Int16Array
  Uint16Array Int32Array Uint32Array Float32Array Float64Array BigInt64Array BigUint64Array`.split(/\s+/),
);
const EXACT_MATH = new Set(
  "abs ceil clz32 floor fround imul max min round sign sqrt trunc E LN2 LN10 LOG2E LOG10E PI SQRT1_2 SQRT2".split(" "),
);

/** Where the source under a folder reaches for another package, the platform, a clock, chance or inexact arithmetic. */
export function checkPurity(sourceFolder: string): string[] {
  return readSourceFiles(sourceFolder).flatMap((file) => {
    const references = [...file.typeReferenceDirectives, ...file.libReferenceDirectives, ...file.referencedFiles];
    const outside = [
      ...importsOf(file).filter((name) => !name.startsWith(".")),
      ...references.map((to) => to.fileName),
    ];
    const problems = outside.map((name) => `${file.fileName} imports ${name}`);
    const scopes = scopesOf(file);
    for (const node of descendants(file)) {
      const impurity = impurityOf(node, scopes);
      if (!impurity) continue;
      const { line } = file.getLineAndCharacterOfPosition(node.getStart());
      problems.push(`${file.fileName}:${line + 1} uses ${impurity}`);
    }
    return problems;
  });
}

/** A checker that sees this file alone, so that any name it cannot resolve is a global. */
function scopesOf(file: ts.SourceFile): ts.TypeChecker {
  const options: ts.CompilerOptions = { noLib: true, noResolve: true, types: [] };
  const host: ts.CompilerHost = { ...ts.createCompilerHost(options), getSourceFile: () => file };
  return ts.createProgram([file.fileName], options, host).getTypeChecker();
}

function impurityOf(node: ts.Node, scopes: ts.TypeChecker): string | undefined {
  const { kind, parent } = node;
  if (kind === ts.SyntaxKind.AsteriskAsteriskToken || kind === ts.SyntaxKind.AsteriskAsteriskEqualsToken) return "**";
  if (kind === ts.SyntaxKind.DeclareKeyword && !ts.isPropertyDeclaration(parent)) return "an ambient declaration";
  if (ts.isMetaProperty(node) && node.keywordToken === ts.SyntaxKind.ImportKeyword) return "import.meta";
  if (ts.isPropertyAccessExpression(node) && /^(localeCompare$|toLocale)/.test(node.name.text)) return node.name.text;

  if (!ts.isIdentifier(node) || !readsVariable(node) || PURE_GLOBALS.has(node.text)) return undefined;
  if (scopes.resolveName(node.text, node, ts.SymbolFlags.Value | ts.SymbolFlags.Alias, true)) return undefined;
  if (node.text !== "Math" || !ts.isPropertyAccessExpression(parent)) return node.text;
  return EXACT_MATH.has(parent.name.text) ? undefined : `Math.${parent.name.text}`;
}

/** False for the names of properties, declarations, labels and types. */
function readsVariable(node: ts.Identifier): boolean {
  const { parent } = node;
  if (ts.isShorthandPropertyAssignment(parent)) return true;
  if (["name", "propertyName", "label"].some((role) => Reflect.get(parent, role) === node)) return false;
  return !ts.isExportSpecifier(parent) && !ts.findAncestor(node, ts.isPartOfTypeNode);
}
