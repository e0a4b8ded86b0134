import { join } from "node:path";
import { readWorkspaces } from "../workspace.js";
import { readApi } from "./readApi.js";
import { readSkills } from "./readSkills.js";
import { type Area, apiPage, capabilitiesPage, indexPage, llmsPage } from "./renderPages.js";
import { skillOf } from "./skillOf.js";

/** Whether a path from the top of the repository is that of a generated Markdown page. */
export function isGeneratedPage(path: string): boolean {
  return /^skills\/([^/]+\/)?(api|capabilities)\.md$/.test(path);
}

/** The text of each generated page of a built repository, by path, and what is wrong with its doc comments. */
export function generatePages(repository: string): { pages: Map<string, string>; problems: string[] } {
  const { symbols, strayTags } = readApi(readWorkspaces("packages/*", repository));
  const skills = readSkills(join(repository, "skills"));
  const areas: Area[] = skills.map((skill) => ({
    ...skill,
    symbols: symbols.filter(({ module }) => skillOf(module) === skill.name),
  }));

  const pages = new Map([
    ["llms.txt", llmsPage(skills)],
    ["skills/api.md", indexPage(areas)],
  ]);
  for (const area of areas) {
    pages.set(`skills/${area.name}/api.md`, apiPage(area, areas));
    pages.set(`skills/${area.name}/capabilities.md`, capabilitiesPage(area, areas));
  }

  const problems = strayTags.map((need) => `"@capability ${need}" is on nothing that an export reaches`);
  for (const { name, imports, module, isDocumented } of symbols) {
    if (imports.length > 0 && !isDocumented) problems.push(`${name} of ${imports[0].path} has no doc comment`);
    const skill = skillOf(module);
    if (!pages.has(`skills/${skill}/api.md`)) problems.push(`${name} belongs to ${skill}, which has no SKILL.md`);
  }
  return { pages, problems };
}
