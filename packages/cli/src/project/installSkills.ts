import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { isPacked, ownFolder, repository } from "../ownPackage.js";

/** Where coding agents look for a project's skills. */
export const SKILLS_FOLDER = ".agents/skills";

/** What any game needs: how to write it, design it, lay it out, show it and prove it. */
const BASIC_SKILL = /^jgengine$|(^|-)(editor|game-design|ui|verify)$/;

const source = join(isPacked ? ownFolder : repository, "skills");

/** Copies all skills into a folder, or the basic ones and those that it already has. Files that are not ours stay. */
export function installSkills(folder: string, { all }: { all: boolean }): { installed: string[]; others: string[] } {
  const entries = readdirSync(source, { withFileTypes: true });
  const skills = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  const installed = skills.filter((name) => all || BASIC_SKILL.test(name) || existsSync(join(folder, name)));
  const others = skills.filter((name) => !installed.includes(name));
  // An index links to every skill, so it comes only with all of them.
  const indexes = others.length > 0 ? [] : entries.filter((entry) => entry.isFile()).map(({ name }) => name);
  for (const name of [...installed, ...indexes]) cpSync(join(source, name), join(folder, name), { recursive: true });
  return { installed, others };
}
