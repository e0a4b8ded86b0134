import { posix } from "node:path";
import { lineOf, type Page } from "./readPages.js";

const EXTENSIONS: Readonly<Record<string, string>> = {
  ts: "ts",
  typescript: "ts",
  tsx: "tsx",
  js: "js",
  javascript: "js",
  jsx: "jsx",
};
const FILE_NAME = /^\/\/ ((?:[\w-]+\/)*[\w-][\w.-]*\.[jt]sx?)\b/;
const BORROWING = /^<!-- samples: (\S+) -->$/;

/**
 * The code blocks of pages as source files, by path. A page becomes a folder of its own name, and each block a module
 * there, on the lines that it has in the page.
 *
 * A block that opens with a comment such as `// game.ts` has that name, so the page's other blocks can import it.
 * `<!-- samples: other.md -->` lets them import the named blocks of another page too.
 */
export function sampleFiles(pages: Page[]): Map<string, string> {
  const files = new Map<string, string>();
  const exporting = new Map(pages.map(({ path }) => [path, [] as string[]]));
  for (const { path, nodes } of pages) {
    for (const node of nodes) {
      if (node.type !== "code" || !Object.hasOwn(EXTENSIONS, node.lang ?? "")) continue;
      const name = FILE_NAME.exec(node.value)?.[1];
      const file = `${path}/${name ?? `line${lineOf(node)}.${EXTENSIONS[node.lang ?? ""]}`}`;
      if (files.has(file)) throw new Error(`${path}:${lineOf(node)}: an earlier sample is also named ${name}`);
      files.set(file, "\n".repeat(lineOf(node)) + node.value);
      if (name && /^export /m.test(node.value)) exporting.get(path)?.push(name);
    }
  }

  for (const { path, nodes } of pages) {
    for (const node of nodes) {
      const other = node.type === "html" && BORROWING.exec(node.value)?.[1];
      if (!other) continue;
      const lender = posix.join(posix.dirname(path), other);
      const names = exporting.get(lender);
      if (!names) throw new Error(`${path}:${lineOf(node)}: there is no page ${other}`);
      for (const name of names.filter((name) => !files.has(`${path}/${name}`))) {
        const from = posix.relative(posix.dirname(`${path}/${name}`), `${lender}/${name.replace(/\.[jt]sx?$/, ".js")}`);
        files.set(`${path}/${name}`, `export * from "./${from}";`);
      }
    }
  }
  return files;
}
