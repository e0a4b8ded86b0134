/** The table of a delta that is for a `tunable()` call. */
export const TUNABLE_TABLE = "tunable";

/** A tuned value, and where the source has it. */
export interface TunableDelta {
  /** The name that its table is exported by, or `"tunable"` for a `tunable()` call. */
  readonly table: string;
  /** Its path in the table, such as `"jump.height"` or `"waves.0.count"`, or the name given to `tunable()`. */
  readonly key: string;
  readonly value: unknown;
  /** What the game started with. If it is given, a source that says something else is left alone. */
  readonly initial?: unknown;
}
