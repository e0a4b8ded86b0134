// JavaScript, because core's build runs it, and an install from git builds on a bare Node.

/** The sections of a release, in the order in which they are written. */
export const SECTIONS = ["Migrate", "Added", "Changed", "Deprecated", "Removed", "Fixed", "Security"];

/** What a Migrate section says in place of steps. */
export const NO_STEPS = "Nothing to do.";

/** @typedef {Record<string, string[]>} Notes The items of each section, by its name in lower case. */

/**
 * The notes of each version, newest first, `Unreleased` included. Whatever it could not carry over throws.
 * @param {string} markdown
 * @returns {Map<string, Notes>}
 */
export function parseChangelog(markdown) {
  const releases = new Map();
  for (const block of markdown.replaceAll("\r\n", "\n").split(/^## /m).slice(1)) {
    const [heading, ...lines] = block.split("\n");
    const version = /^\[(Unreleased|\d+\.\d+\.\d+(?:-[\w.]+)?)\](?: - \d{4}-\d\d-\d\d)?$/.exec(heading)?.[1];
    if (!version) throw new Error(`CHANGELOG.md: "## ${heading}" must be like "## [1.2.0] - 2030-01-31".`);
    if (releases.has(version)) throw new Error(`CHANGELOG.md has ${version} twice.`);
    const body = lines.join("\n").trim();
    if (version !== "Unreleased" && !body.startsWith("### Migrate\n")) {
      throw new Error(`CHANGELOG.md: ${version} must lead with "### Migrate", and its steps or "${NO_STEPS}"`);
    }
    releases.set(version, parseNotes(body, `CHANGELOG.md: ${version}`));
  }
  return releases;
}

/**
 * Reads `### Section` headings and the lists under them. An item's indented lines are part of it.
 * @param {string} body
 * @param {string} source Names the text in errors.
 * @returns {Notes}
 */
export function parseNotes(body, source) {
  /** @type {Notes} */
  const notes = Object.fromEntries(SECTIONS.map((section) => [section.toLowerCase(), []]));
  /** @type {string[] | undefined} */
  let items;
  for (const block of body.trim().split(/\n+(?=\S)/)) {
    if (block === "" || block === NO_STEPS) continue;
    if (block.startsWith("### ") && SECTIONS.includes(block.slice(4))) items = notes[block.slice(4).toLowerCase()];
    else if (items && block.startsWith("- ")) items.push(block.slice(2).replace(/^ {2}/gm, ""));
    else
      throw new Error(`${source} has "${block}", which is neither one of ${SECTIONS.join(", ")} nor an item of one.`);
  }
  const [repeated] = Object.values(notes).flatMap((list) => list.filter((item, at) => list.indexOf(item) < at));
  if (repeated) throw new Error(`${source} has "${repeated}" twice.`);
  return notes;
}
