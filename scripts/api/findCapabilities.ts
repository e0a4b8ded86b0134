import ts from "typescript-classic";
import { descendants } from "../checks/sourceFiles.js";

/** What a `@capability` tag says. Its text completes "I need to", and it stands on an export or on a member of one. */
export interface Capability {
  need: string;
  /** The member that the tag is on, if it is on one. */
  member?: string;
  /** How game code reaches that member, such as `ctx.time.schedule`, if it is part of a `GameContext`. */
  contextPath?: string;
}

/** Reads tags from statements, and afterwards tells of those that were in none of them. */
export function findCapabilities(
  program: ts.Program,
  symbols: ts.Symbol[],
): { capabilitiesOf(statement: ts.Node): Capability[]; strayTags(): string[] } {
  const context = symbols.find((symbol) => symbol.name === "GameContext");
  const paths = context ? contextPaths(context, program.getTypeChecker()) : new Map<ts.Node, string>();
  const read = new Set<ts.JSDocTag>();
  return {
    capabilitiesOf: (statement) =>
      [statement, ...descendants(statement).filter(ts.isTypeElement)].flatMap((node) =>
        tagsOf(node).map((tag) => {
          read.add(tag);
          const member = node !== statement && ts.isTypeElement(node) ? node.name?.getText() : undefined;
          return { need: textOf(tag), member, contextPath: paths.get(node) };
        }),
      ),
    strayTags() {
      const tagged = program.getSourceFiles().filter((file) => file.text.includes("@capability"));
      const tags = new Set(tagged.flatMap((file) => descendants(file).flatMap(tagsOf)));
      return [...tags].filter((tag) => !read.has(tag)).map(textOf);
    },
  };
}

function tagsOf(node: ts.Node): ts.JSDocTag[] {
  return ts.getJSDocTags(node).filter((tag) => tag.tagName.text === "capability");
}

function textOf(tag: ts.JSDocTag): string {
  return ts.getTextOfJSDocComment(tag.comment) ?? "";
}

/** The shortest path from `ctx` to each member's declaration. */
function contextPaths(context: ts.Symbol, checker: ts.TypeChecker): Map<ts.Node, string> {
  const paths = new Map<ts.Node, string>();
  const queue: [string, ts.Type][] = [["ctx", checker.getDeclaredTypeOfSymbol(context)]];
  for (const [parent, type] of queue) {
    for (const property of checker.getPropertiesOfType(checker.getNonNullableType(type))) {
      const declaration = property.declarations?.[0];
      if (!declaration || paths.has(declaration) || !/^[a-z]\w*$/.test(property.name)) continue;
      const path = `${parent}.${property.name}`;
      paths.set(declaration, path);
      queue.push([path, checker.getTypeOfSymbol(property)]);
    }
  }
  return paths;
}
