import { NO_STEPS, parseChangelog, parseNotes, SECTIONS } from "./parseChangelog.mjs";

/** What goes into a release, beside the changelog's own `Unreleased` notes. */
export interface Release {
  version: string;
  /** As `2030-01-31`. */
  date: string;
  /** The text of each changeset, by its file's name. One without section headings is a single item under Changed. */
  summaries: Record<string, string>;
}

/** The changelog with a new release at its top, and nothing left under `Unreleased`. */
export function addRelease(changelog: string, { version, date, summaries }: Release): string {
  const releases = parseChangelog(changelog);
  if (releases.has(version)) throw new Error(`CHANGELOG.md already has ${version}.`);
  const sources = Object.entries(summaries)
    .filter(([, text]) => text !== "")
    .map(([name, text]) => parseNotes(text.startsWith("### ") ? text : `### Changed\n${listItem(text)}`, name));
  const itemsOf = (section: string): string[] => [
    ...new Set([releases.get("Unreleased"), ...sources].flatMap((notes) => notes?.[section.toLowerCase()] ?? [])),
  ];
  if (version.endsWith(".0.0") && itemsOf("Migrate").length === 0) {
    throw new Error(`${version} is a major release, so a changeset must give its steps under "### Migrate".`);
  }
  const sections = SECTIONS.filter((section) => section === "Migrate" || itemsOf(section).length > 0).map(
    (section) => `### ${section}\n\n${itemsOf(section).map(listItem).join("\n") || NO_STEPS}\n\n`,
  );
  const [preamble, ...blocks] = changelog.split(/^(?=## )/m);
  const older = blocks.filter((block) => !block.startsWith("## [Unreleased]"));
  return [preamble, `## [Unreleased]\n\n## [${version}] - ${date}\n\n`, ...sections, ...older].join("");
}

function listItem(text: string): string {
  return `- ${text.replace(/\n(?=.)/g, "\n  ")}`;
}
