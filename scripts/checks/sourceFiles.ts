import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript-classic";
import { findFiles } from "../workspace.js";

/** Parses the source files under a folder, leaving out tests and fixtures. File names are relative to the folder. */
export function readSourceFiles(folder: string): ts.SourceFile[] {
  return findFiles("**/*.{ts,tsx,mts,cts}", folder)
    .filter((path) => !/\.(test|fixture)\.tsx?$/.test(path))
    .map((path) => ts.createSourceFile(path, readFileSync(join(folder, path), "utf8"), ts.ScriptTarget.Latest, true));
}

/** Every node below this one, in source order. */
export function descendants(node: ts.Node, found: ts.Node[] = []): ts.Node[] {
  node.forEachChild((child) => {
    found.push(child);
    descendants(child, found);
  });
  return found;
}

/** What a file imports or re-exports, types and `import()` included. A computed specifier is given in angle brackets. */
export function importsOf(file: ts.SourceFile): string[] {
  return descendants(file).flatMap((node) => {
    const specifier = specifierOf(node);
    if (!specifier) return [];
    return ts.isStringLiteralLike(specifier) ? specifier.text : `<${specifier.getText()}>`;
  });
}

function specifierOf(node: ts.Node): ts.Node | undefined {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier;
  if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument)) return node.argument.literal;
  if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword) return node.arguments[0];
  if (ts.isExternalModuleReference(node)) return node.expression;
  if (ts.isModuleDeclaration(node) && ts.isStringLiteral(node.name)) return node.name;
  return undefined;
}
