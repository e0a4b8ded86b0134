import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { findFiles } from "../workspace.js";
import { MAIN_SKILL } from "./skillOf.js";

/** The written part of one folder of `skills`. */
export interface Skill {
  name: string;
  description: string;
  /** Their paths are relative to the skill's folder. */
  recipes: { path: string; title: string }[];
}

/** The skills in a folder, the main one first. It throws on front matter that an agent could not use. */
export function readSkills(folder: string): Skill[] {
  return findFiles("*/SKILL.md", folder)
    .map((path) => readSkill(folder, dirname(path)))
    .sort((a, b) => Number(b.name === MAIN_SKILL) - Number(a.name === MAIN_SKILL));
}

function readSkill(folder: string, name: string): Skill {
  const read = (path: string): string => readFileSync(join(folder, name, path), "utf8");
  const frontMatter = /^---\r?\n(.*?)\n---/s.exec(read("SKILL.md"))?.[1] ?? "";
  const fields: { name?: unknown; description?: unknown } = Object(Bun.YAML.parse(frontMatter));
  if (fields.name !== name || typeof fields.description !== "string") {
    throw new Error(`${name}/SKILL.md must open with front matter that has "name: ${name}" and a description.`);
  }
  const recipes = findFiles("recipes/*.md", join(folder, name)).map((path) => ({
    path,
    title: /^# (.+)/.exec(read(path))?.[1] ?? path,
  }));
  return { name, description: fields.description, recipes };
}
