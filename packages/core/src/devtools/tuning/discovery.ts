import { checkCallback, checkString } from "../../base/checkOptions.js";
import { describeValue, getOwn, isPlainObject, setOwn } from "../../codec/plainValue.js";
import { createControl, type DevtoolsControl, isControl, MAX_CONTROLS, type TunableAccessor } from "./controls.js";
import { kindOf, type TunableInterval, type TunableOptions } from "./tunableSchema.js";

/** How deep a scan goes into a table. */
export const MAX_SCAN_DEPTH = 5;
/** The most values that a scan of one table looks at. */
export const MAX_SCAN_TARGETS = 512;
/** The most fields of one object or items of one list that a scan looks at. */
export const MAX_TABLE_ENTRIES = 64;
const MAX_SKIPS = 512;

/** The options of one discovered field. */
export interface ScanFieldMeta extends TunableOptions {}
/** Options by dotted path: from the table for `scanTable`, and from the export's name for `scanModule`. */
export type ScanMeta = Readonly<Record<string, ScanFieldMeta>>;
/** A control that a scan made. Its name is its table's and its path, with a dot between. */
export type DiscoveredEntry = DevtoolsControl;

/** Something that a scan passed over. */
export interface DiscoverySkip {
  readonly path: string;
  readonly reason: string;
}

/** Makes controls of the fields of plain objects. A change is written into the object itself. */
export interface DevtoolsDiscovery {
  /** Gives the controls that it found. `name` is what the table is exported as. */
  scanTable(name: string, table: object, meta?: ScanMeta): DiscoveredEntry[];
  /**
   * Scans each table that a module exports, given `import * as tuning`.
   * @capability Tune every field of my tables without listing them
   */
  scanModule(exports: object, meta?: ScanMeta): DiscoveredEntry[];
  /** Makes a control of a value that no scan can reach. It is written back to the variable that is exported as `name`. */
  bind(name: string, accessor: TunableAccessor, meta?: ScanFieldMeta): DiscoveredEntry;
  skipped(): DiscoverySkip[];
}

type Holder = Record<string, unknown>;

export function createDiscovery(byName: Map<string, DevtoolsControl>): DevtoolsDiscovery {
  const skips = new Map<string, string>();
  const holders = new WeakMap<DevtoolsControl, object>();
  /** A table may itself be a vector, so each is visited as the field of a holder. */
  const rootHolders = new WeakMap<object, Holder>();

  function skip(path: string, reason: string): void {
    if (skips.size < MAX_SKIPS) skips.set(path, reason);
  }

  /** `seen` has the path of each object that was met, and `meta` goes by full names. */
  function scan(table: string, root: object, meta: ScanMeta, seen: Map<unknown, string>): DiscoveredEntry[] {
    const found: DiscoveredEntry[] = [];
    let left = MAX_SCAN_TARGETS;

    function add(name: string, holder: Holder, field: string): void {
      const value = holder[field];
      const target = typeof value === "object" && !Object.isFrozen(value) ? (value as object) : holder;
      const former = byName.get(name);
      if (target === holder && !Object.getOwnPropertyDescriptor(holder, field)?.writable) skip(name, "is frozen");
      else if (former && holders.get(former) === holder && !getOwn(meta, name)) found.push(former);
      else if (!former && byName.size >= MAX_CONTROLS) skip(name, `is beyond ${MAX_CONTROLS} controls`);
      else {
        // A table that is scanned again has the values of its source only until it is tuned.
        const tuned = former && holders.get(former) === holder ? former.value : undefined;
        if (tuned !== undefined) former?.reset();
        const key = name.slice(table.length + 1);
        const options = { group: table, label: key || table, ...getOwn(meta, name) };
        const control = createControl(name, { table, key }, accessorOf(holder, field), options);
        if (tuned !== undefined) control.set(tuned);
        holders.set(control, holder);
        byName.set(name, control);
        found.push(control);
      }
    }

    function visit(name: string, holder: Holder, field: string, depth: number): void {
      const described = Object.getOwnPropertyDescriptor(holder, field);
      const value: unknown = described?.value;
      if (described?.get) skip(name, "is a getter");
      else if (typeof value === "function" || isControl(value)) return;
      else if (seen.has(value)) skip(name, `is the same object as ${seen.get(value)}`);
      else if (isPlainObject(value) || Array.isArray(value)) {
        seen.set(value, name);
        if (kindOf(value) || getOwn(meta, name)) add(name, holder, field);
        else descend(name, value as Holder, depth + 1);
      } else if (kindOf(value)) add(name, holder, field);
      else skip(name, `is ${describeValue(value)}`);
    }

    function descend(name: string, holder: Holder, depth: number): void {
      const fields = depth > MAX_SCAN_DEPTH ? [] : Object.keys(holder);
      if (depth > MAX_SCAN_DEPTH) skip(name, `is more than ${MAX_SCAN_DEPTH} levels deep`);
      if (fields.length > MAX_TABLE_ENTRIES) skip(name, `has entries beyond the first ${MAX_TABLE_ENTRIES}`);
      for (const field of fields.slice(0, MAX_TABLE_ENTRIES)) {
        if (left-- > 0) visit(`${name}.${field}`, holder, field, depth);
        else skip(table, `has values beyond the first ${MAX_SCAN_TARGETS}`);
      }
    }

    const holder = rootHolders.get(root) ?? { root };
    rootHolders.set(root, holder);
    if (kindOf(root) && Object.isFrozen(root)) skip(table, "is frozen");
    else visit(table, holder, "root", 0);
    return found;
  }

  function checked(found: DiscoveredEntry[], meta: ScanMeta): DiscoveredEntry[] {
    const unused = Object.keys(meta).find((path) => !found.some(({ name }) => name === path));
    if (unused !== undefined) throw new TypeError(`There are options for "${unused}", but no such field can be tuned.`);
    return found;
  }

  return {
    scanTable(name, table, meta = {}) {
      checkString("A table's name", name);
      if (!isPlainObject(table) && !Array.isArray(table))
        throw new TypeError(`Table "${name}" must be a plain object or a list, not ${describeValue(table)}.`);
      const full = Object.fromEntries(Object.entries(meta).map(([path, options]) => [`${name}.${path}`, options]));
      return checked(scan(name, table, full, new Map()), full);
    },
    scanModule(exports, meta = {}) {
      if (typeof exports !== "object" || exports === null || exports instanceof Promise)
        throw new TypeError(`A scan takes a module's exports, from \`import * as\`, not ${describeValue(exports)}.`);
      const seen = new Map<unknown, string>();
      const found = Object.entries(exports).flatMap(([name, value]) => {
        if (isPlainObject(value) || Array.isArray(value)) return scan(name, value, meta, seen);
        if (kindOf(value)) skip(name, "is a constant. Put it in a table, or use tunable()");
        return [];
      });
      return checked(found, meta);
    },
    bind(name, accessor, meta = {}) {
      checkString("A bound value's name", name);
      for (const key of ["get", "set"] as const) checkCallback(`The ${key} of "${name}"`, accessor?.[key]);
      const control = createControl(name, { table: name, key: "" }, accessor, meta);
      if (byName.has(name) || byName.size < MAX_CONTROLS) byName.set(name, control);
      return control;
    },
    skipped: () => [...skips].map(([path, reason]) => ({ path, reason })),
  };
}

/** A vector or an interval is changed in place, as the game may hold on to it. */
function accessorOf(holder: Holder, field: string): TunableAccessor {
  return {
    get() {
      const value = holder[field];
      if (Array.isArray(value)) return [...value];
      if (kindOf(value) !== "interval") return value;
      return { min: (value as TunableInterval).min, max: (value as TunableInterval).max };
    },
    set(value) {
      const former = holder[field];
      if (typeof former === "object" && kindOf(former) === kindOf(value) && kindOf(value) && !Object.isFrozen(former))
        Object.assign(former as object, value);
      else setOwn(holder, field, value);
    },
  };
}
