import { checkString } from "../../base/checkOptions.js";
import { valuesEqual } from "../../codec/plainValue.js";
import { TUNABLE_TABLE, type TunableDelta } from "./tunableDelta.js";
import { type ControlSchema, fitValue, schemaOf, type TunableOptions } from "./tunableSchema.js";

/** A value that can be changed while the game runs. Read `value` where it is used, each time. */
export interface Tunable<T> {
  readonly name: string;
  readonly initial: T;
  readonly value: T;
  /** Numbers are clamped to `min` and `max`. A value of the wrong form throws. */
  set(value: T): void;
  reset(): void;
  /** Calls `listener` after each change, until the function that it gives is called. */
  subscribe(listener: (value: T) => void): () => void;
}

/** A tunable or a discovered field, with all that an interface needs to edit it. */
export interface DevtoolsControl extends Tunable<unknown>, ControlSchema {
  readonly label: string;
  readonly group: string;
  /** Whether it differs from `initial`. */
  readonly isChanged: boolean;
  /** Where the source has it. */
  readonly source: Omit<TunableDelta, "value">;
}

/** Reads and writes a value that lives elsewhere. */
export interface TunableAccessor {
  get(): unknown;
  set(value: unknown): void;
}

/** All that can be tuned, up to 4,096 controls. One beyond that works, but is not listed. */
export interface DevtoolsControls {
  /** `tunable`, for this set of tools. */
  register<T>(name: string, initial: T, options?: TunableOptions<T>): Tunable<T>;
  /** In the order that they were declared. */
  list(): DevtoolsControl[];
  get(name: string): DevtoolsControl | null;
  remove(name: string): void;
  resetAll(): void;
  /** What has changed, for `rewriteTunables` or the save endpoint. */
  deltas(): TunableDelta[];
}

export const MAX_CONTROLS = 4096;
/** Each control's `onChange`. */
const handlers = /* @__PURE__ */ new WeakMap<object, TunableOptions["onChange"]>();

/** Whether a value came from `tunable`. */
export function isControl(value: unknown): boolean {
  return handlers.has(value as object);
}

/** A module that is loaded again declares its tunables again. Those that are the same stay as they were tuned. */
function isTwin(a: DevtoolsControl, b: DevtoolsControl): boolean {
  const declared = (control: DevtoolsControl): unknown => ({ ...control, value: undefined, isChanged: undefined });
  return JSON.stringify(declared(a)) === JSON.stringify(declared(b));
}

function withOnChange(control: DevtoolsControl, { onChange }: TunableOptions): DevtoolsControl {
  handlers.set(control, onChange);
  return control;
}

/** Makes a control over a value that `accessor` holds. */
export function createControl(
  name: string,
  source: DevtoolsControl["source"],
  accessor: TunableAccessor,
  options: TunableOptions,
): DevtoolsControl {
  const owner = `Tunable "${name}"`;
  const schema = schemaOf(owner, accessor.get(), options);
  const initial = fitValue(owner, schema, accessor.get());
  const listeners = new Set<(value: unknown) => void>();
  const slash = name.lastIndexOf("/");
  const holds = (value: unknown): boolean => valuesEqual(accessor.get(), value);
  const control: DevtoolsControl = {
    ...schema,
    name,
    source,
    initial,
    label: options.label ?? name.slice(slash + 1),
    group: options.group ?? (slash > 0 ? name.slice(0, slash) : "General"),
    get value() {
      return accessor.get();
    },
    get isChanged() {
      return !holds(initial);
    },
    set(given) {
      const value = fitValue(owner, schema, given);
      if (holds(value)) return;
      accessor.set(value);
      handlers.get(control)?.(value);
      for (const listener of [...listeners]) listener(value);
    },
    reset: () => control.set(initial),
    subscribe(listener) {
      const own = (value: unknown): void => listener(value);
      listeners.add(own);
      return () => void listeners.delete(own);
    },
  };
  return withOnChange(control, options);
}

/** Controls by name. Discovery adds its own to the same map. */
export function createControls(byName: Map<string, DevtoolsControl>): DevtoolsControls {
  const list = (): DevtoolsControl[] => [...byName.values()];
  return {
    register<T>(name: string, initial: T, options: TunableOptions<T> = {}) {
      if (checkString("A tunable's name", name) === "") throw new TypeError("A tunable's name must not be empty.");
      let value: unknown = initial;
      const accessor: TunableAccessor = {
        get: () => value,
        set(next) {
          value = next;
        },
      };
      const control = createControl(name, { table: TUNABLE_TABLE, key: name }, accessor, options);
      value = control.initial;
      const former = byName.get(name);
      if (former && isTwin(former, control)) return withOnChange(former, options) as Tunable<unknown> as Tunable<T>;
      if (former || byName.size < MAX_CONTROLS) byName.set(name, control);
      return control as Tunable<unknown> as Tunable<T>;
    },
    list,
    get: (name) => byName.get(name) ?? null,
    remove: (name) => void byName.delete(name),
    resetAll() {
      for (const control of list()) control.reset();
    },
    deltas: () =>
      list().flatMap(({ isChanged, source, value, initial }) => (isChanged ? [{ ...source, value, initial }] : [])),
  };
}
