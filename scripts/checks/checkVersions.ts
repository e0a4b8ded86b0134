import { DEPENDENCY_FIELDS, type Manifest } from "../workspace.js";

/** Where packages differ in version, or they or their `users` name one of them by anything but that exact version. */
export function checkVersions(packages: Manifest[], users: Manifest[]): string[] {
  const [first] = packages;
  const problems = packages
    .filter(({ version }) => version !== first.version)
    .map(({ name, version }) => `${name} is at ${version}, but ${first.name} is at ${first.version}`);
  const ours = new Set(packages.map(({ name }) => name));
  for (const manifest of [...packages, ...users]) {
    for (const [name, range] of DEPENDENCY_FIELDS.flatMap((field) => Object.entries(manifest[field] ?? {}))) {
      if (ours.has(name)) {
        if (range !== first.version)
          problems.push(`${manifest.name} must pin ${name} to ${first.version}, not ${range}`);
      } else if (name === "jgengine" || name.startsWith("@jgengine/")) {
        problems.push(`${manifest.name} needs ${name}, which is not in this repository`);
      }
    }
  }
  return problems;
}
