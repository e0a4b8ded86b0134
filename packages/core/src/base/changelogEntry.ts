/** The notes of one release. Each item is Markdown. */
export interface ChangelogEntry {
  /** What to do, in order, to bring a game here from the release before. */
  readonly migrate: readonly string[];
  readonly added: readonly string[];
  readonly changed: readonly string[];
  readonly deprecated: readonly string[];
  readonly removed: readonly string[];
  readonly fixed: readonly string[];
  readonly security: readonly string[];
}
