import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import GithubSlugger from "github-slugger";
import { toString as textOf } from "mdast-util-to-string";
import { lineOf, type Page, readPages } from "./readPages.js";

/** The relative links and images of a folder's Markdown that lead to no file or heading in that folder. */
export function checkLinks(folder: string): string[] {
  const pages = readPages(folder);
  const anchors = new Map(pages.map((page) => [page.path, anchorsOf(page)]));

  function faultOf(from: string, url: string): string | null {
    if (/^([a-z][a-z\d+.-]*:|\/\/)/i.test(url)) return null;
    const [file, anchor] = url.split("#").map(decodeURIComponent);
    const target = file === "" ? from : posix.join(posix.dirname(from), file);
    if (file.startsWith("/") || target.split("/")[0] === "..") return "leads out of the folder";
    if (!existsSync(join(folder, target))) return "leads to no file";
    return anchor && anchors.get(target)?.has(anchor) === false ? "leads to no heading" : null;
  }

  return pages.flatMap(({ path, nodes }) =>
    nodes.flatMap((node) => {
      if (!("url" in node)) return [];
      const fault = faultOf(path, node.url);
      return fault ? `${path}:${lineOf(node)}: ${node.url} ${fault}` : [];
    }),
  );
}

function anchorsOf({ nodes }: Page): Set<string> {
  const slugger = new GithubSlugger();
  return new Set(nodes.filter((node) => node.type === "heading").map((heading) => slugger.slug(textOf(heading))));
}
