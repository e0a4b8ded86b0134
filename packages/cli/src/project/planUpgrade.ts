import type { ChangelogEntry } from "@jgengine/core";
import semver from "semver";

/** The releases after one version, up to and including another, oldest first. */
export interface Upgrade {
  readonly from: string;
  readonly to: string;
  readonly releases: readonly (ChangelogEntry & { readonly version: string })[];
}

/** Takes versions as people type them, such as `v1.2`. */
export function planUpgrade(changelog: Readonly<Record<string, ChangelogEntry>>, start: string, end: string): Upgrade {
  const [from, to] = [parseVersion("--from", start), parseVersion("--to", end)];
  const versions = semver.sort(Object.keys(changelog));
  const unknown = [from, to].find((version) => versions.every((known) => semver.gt(version, known)));
  if (unknown)
    throw new Error(`This command knows releases up to ${versions.at(-1)}. Use that of ${unknown} or later.`);
  if (semver.gt(from, to)) throw new Error(`--from ${from} is later than --to ${to}, and there are no steps back.`);
  const between = versions.filter((version) => semver.gt(version, from) && semver.lte(version, to));
  return { from, to, releases: between.map((version) => ({ version, ...changelog[version] })) };
}

/** The steps, as lines of Markdown, numbered in the order in which to take them. */
export function describeUpgrade({ from, to, releases }: Upgrade): string[] {
  if (releases.length === 0) return [`There is no release after ${from} and up to ${to}, so there is nothing to do.`];
  let count = 0;
  const sections = releases.map(({ version, migrate }) => {
    const steps = migrate.map((step) => `${++count}. ${step.replace(/\n(?=.)/g, "\n   ")}`);
    return ["", `## ${version}`, "", ...(steps.length > 0 ? steps : ["Nothing to do."])];
  });
  return sections.flat().slice(1);
}

function parseVersion(option: string, text: string): string {
  const version = semver.valid(/^v?\d+(\.\d+)?$/.test(text) ? semver.coerce(text) : text);
  if (!version) throw new Error(`${option} must be a version such as 1.2.0, not "${text}".`);
  return version;
}
