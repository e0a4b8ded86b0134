import { messageOf } from "../../base/errors.js";
import { describeValue, freezeValue, getOwn, isPlainObject, valuesEqual } from "../../codec/plainValue.js";
import type { DevtoolsControl, DevtoolsControls } from "./controls.js";
import { requireAllowed } from "./tunableSchema.js";

/** The `version` of the overrides that this release writes and reads. */
export const OVERRIDES_FORMAT_VERSION = 1;

/** Tuned values by the names of their controls, as plain data. */
export interface DevtoolsOverrides {
  readonly version: number;
  readonly values: Readonly<Record<string, unknown>>;
  /** What the source said of each when it was tuned. Where the source has changed since, the source wins. */
  readonly initial?: Readonly<Record<string, unknown>>;
}

/** An override that was not applied. Its `id` is empty if none could be read. */
export interface OverrideApplyDiagnostic {
  readonly id: string;
  readonly reason: "unreadable" | "unknown-control" | "stale" | "bad-value";
  readonly detail: string;
}

/** What came of applying overrides. */
export interface OverrideApplyResult {
  readonly applied: number;
  readonly skipped: readonly OverrideApplyDiagnostic[];
}

/** Keeps tuned values outside the source. */
export interface OverrideStore {
  /**
   * The values that differ from the source.
   * @capability Save tuned values, and load them again
   */
  export(): DevtoolsOverrides;
  /** Takes what `export` gave, or its JSON text. It never throws: what is wrong is reported, and the rest applies. */
  apply(overrides: unknown): OverrideApplyResult;
}

export function createOverrideStore(controls: DevtoolsControls): OverrideStore {
  return {
    export() {
      const changed = controls.list().filter(({ isChanged }) => isChanged);
      const byName = (field: "value" | "initial"): Record<string, unknown> =>
        Object.fromEntries(changed.map((control) => [control.name, control[field]]));
      return { version: OVERRIDES_FORMAT_VERSION, values: byName("value"), initial: byName("initial") };
    },
    apply(given) {
      let overrides: DevtoolsOverrides;
      try {
        overrides = read(given);
      } catch (error) {
        return { applied: 0, skipped: [{ id: "", reason: "unreadable", detail: messageOf(error) }] };
      }
      const entries = Object.entries(overrides.values);
      const skipped = entries.flatMap(
        ([id, value]) => applyOne(id, controls.get(id), value, getOwn(overrides.initial, id)) ?? [],
      );
      return { applied: entries.length - skipped.length, skipped };
    },
  };
}

function read(given: unknown): DevtoolsOverrides {
  let data = given;
  try {
    if (typeof given === "string") data = JSON.parse(given.replace(/^\uFEFF/, ""));
  } catch (error) {
    throw new TypeError(`The overrides are not JSON: ${messageOf(error)}`);
  }
  if (!isPlainObject(data)) throw new TypeError(`The overrides must be an object, not ${describeValue(data)}.`);
  const { version, values, initial = {} } = data;
  if (version !== OVERRIDES_FORMAT_VERSION)
    throw new TypeError(`The overrides have version ${describeValue(version)}, but only 1 can be read.`);
  if (!isPlainObject(values) || !isPlainObject(initial))
    throw new TypeError("The overrides' values and initial must be objects by name.");
  return { version, values, initial };
}

function applyOne(
  id: string,
  control: DevtoolsControl | null,
  value: unknown,
  initial: unknown,
): OverrideApplyDiagnostic | undefined {
  if (!control) return { id, reason: "unknown-control", detail: `The game has no tunable "${id}".` };
  try {
    if (initial !== undefined && !valuesEqual(initial, control.initial) && !valuesEqual(value, control.initial)) {
      const [then, now] = [initial, control.initial].map((of) =>
        JSON.stringify(freezeValue(of, `The initial value of "${id}"`)),
      );
      return {
        id,
        reason: "stale",
        detail: `The source of "${id}" has changed from ${then} to ${now} since it was tuned.`,
      };
    }
    requireAllowed(`Tunable "${id}"`, control, value);
    control.set(value);
    return undefined;
  } catch (error) {
    return { id, reason: "bad-value", detail: messageOf(error) };
  }
}
