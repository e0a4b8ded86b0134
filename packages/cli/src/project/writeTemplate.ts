import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { ownFolder } from "../ownPackage.js";

/** The ways in which new games differ. Each is a folder of the templates, with one folder for each choice. */
export const TEMPLATE_PARTS = ["shape", "scene", "ground", "player"] as const;

/** One choice for each part. */
export type TemplateChoices = Readonly<Record<(typeof TEMPLATE_PARTS)[number], string>>;

/** The shape that is a whole game by itself, on Convex and without a 3D scene. The other parts do not apply to it. */
export const BUILDER_SHAPE = "shared-world-builder";

const templates = join(ownFolder, "templates");

/** What can be chosen for a part. */
export function choicesOf(part: keyof TemplateChoices): string[] {
  return readdirSync(join(templates, part));
}

/** A name that npm, Docker and a URL all take, such as `cafe-rush` for "Café Rush". */
export function slugOf(title: string): string {
  const plain = title.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return (
    plain
      .match(/[a-z0-9]+/g)
      ?.join("-")
      .slice(0, 60)
      .replace(/-$/, "") ?? "game"
  );
}

/** Writes a game's own files. */
export function writeTemplate(project: string, title: string, choices: TemplateChoices): void {
  const layers =
    choices.shape === BUILDER_SHAPE
      ? [join("shape", BUILDER_SHAPE)]
      : ["base", ...TEMPLATE_PARTS.map((part) => join(part, choices[part]))];
  for (const layer of layers) {
    for (const path of readdirSync(join(templates, layer), { recursive: true, encoding: "utf8" })) {
      const source = join(templates, layer, path);
      if (statSync(source).isDirectory()) continue;
      const target = join(project, dirname(path), basename(path).replace(/^_/, "."));
      const fill = (marker: string): string => (marker === "%SLUG%" ? slugOf(title) : asText(title, extname(path)));
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, readFileSync(source, "utf8").replace(/%(SLUG|TITLE)%/g, fill), { flag: "wx" });
    }
  }
}

/** A title appears only in HTML and Markdown. */
function asText(title: string, extension: string): string {
  if (extension === ".md") return title.replace(/[\\`*_[\]<>&~]/g, "\\$&");
  return title.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}
