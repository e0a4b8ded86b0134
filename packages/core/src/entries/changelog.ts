export type { ChangelogEntry } from "../base/changelogEntry.js";
export { CHANGELOG, VERSION } from "../base/release.generated.js";
