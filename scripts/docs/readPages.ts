import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";

/** A parsed Markdown file. */
export interface Page {
  /** From the folder that was read, with forward slashes. */
  path: string;
  /** All of its nodes, in the order of the text. */
  nodes: Nodes[];
}

const UNREAD_FOLDERS = /^(\.(?!changeset$).*|node_modules|dist|data|test-results)$/;

/** Every Markdown file and `llms.txt` under a folder, but for what is installed or built. */
export function readPages(folder: string, within = ""): Page[] {
  return readdirSync(join(folder, within), { withFileTypes: true })
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = posix.join(within, entry.name);
      if (entry.isDirectory()) return UNREAD_FOLDERS.test(entry.name) ? [] : readPages(folder, path);
      if (!entry.name.endsWith(".md") && entry.name !== "llms.txt") return [];
      return { path, nodes: flatten(fromMarkdown(readFileSync(join(folder, path), "utf8"))) };
    });
}

/** The line on which a node starts, counted from 1. */
export function lineOf(node: Nodes): number {
  return node.position?.start.line ?? 1;
}

function flatten(node: Nodes): Nodes[] {
  return "children" in node ? [node, ...node.children.flatMap(flatten)] : [node];
}
