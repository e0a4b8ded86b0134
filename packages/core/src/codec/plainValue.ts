/** How deeply a value in world state may nest. */
const MAX_VALUE_DEPTH = 64;
/** How deeply a row, snapshot or message may nest, since each wraps such values in a few levels of its own. */
export const MAX_WRAPPED_DEPTH = MAX_VALUE_DEPTH + 16;

/** Whether a value is an object literal, as opposed to null, an array or an instance of a class. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** Sets an own property, even one named `__proto__`. */
export function setOwn<T>(target: Record<string, T>, key: string, value: T): void {
  if (key !== "__proto__") target[key] = value;
  else Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Reads an own property, so that a key such as `constructor` finds nothing inherited, and `["a"]` is not `"a"`. */
export function getOwn<T>(source: Readonly<Record<string, T>> | null | undefined, key: string): T | undefined {
  return source && typeof key === "string" && Object.hasOwn(source, key) ? source[key] : undefined;
}

/** A short rendering of any value, for error messages. */
export function describeValue(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `the bigint ${value}`;
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return `an array of ${value.length}`;
  return isPlainObject(value) ? "an object" : `a ${value.constructor?.name ?? "class instance"}`;
}

/** Gives a deeply frozen copy of plain data. Anything else throws, with its path under `label`. */
export function freezeValue<T>(value: T, label: string, maxDepth = MAX_VALUE_DEPTH): T {
  return freezeAt(value, label, [], maxDepth) as T;
}

function freezeAt(value: unknown, label: string, path: (string | number)[], maxDepth: number): unknown {
  if (isPlainScalar(value)) return value;
  if (path.length >= maxDepth) {
    throw new TypeError(`${pathText(label, path.slice(0, 4))}… is circular, or nests over ${maxDepth} levels.`);
  }
  const child = (key: string | number, item: unknown): unknown => {
    path.push(key);
    const frozen = freezeAt(item, label, path, maxDepth);
    path.pop();
    return frozen;
  };
  if (Array.isArray(value)) return Object.freeze(Array.from(value, (item, index) => child(index, item)));
  if (isPlainObject(value)) {
    const copy: Record<string, unknown> = {};
    for (const key of Object.keys(value)) setOwn(copy, key, child(key, value[key]));
    return Object.freeze(copy);
  }
  throw new TypeError(
    `${pathText(label, path)} is ${describeValue(value)}. ` +
      "State holds only null, booleans, finite numbers, strings, arrays and plain objects.",
  );
}

/** Names the first part of a value that JSON would change or lose, if any. An `undefined` field counts as left out. */
export function findNonPlain(value: unknown, path: string, depth = 0): string | null {
  if (isPlainScalar(value)) return null;
  // Far past any limit of depth, and far short of a full stack.
  if (depth === 500) return `${path.slice(0, 60)}…: it is circular, or nests too deeply`;
  const isArray = Array.isArray(value);
  if (!isArray && !isPlainObject(value)) return `${path}: expected plain data, not ${describeValue(value)}`;
  for (const [key, item] of isArray ? value.entries() : Object.entries(value)) {
    const found = item === undefined && !isArray ? null : findNonPlain(item, pathText(path, [key]), depth + 1);
    if (found) return found;
  }
  return null;
}

function isPlainScalar(value: unknown): boolean {
  return value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
}

function pathText(label: string, path: readonly (string | number)[]): string {
  return label + path.map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`)).join("");
}

/** Whether two plain values hold the same data. The order of keys counts, because game code can see it. */
export function valuesEqual(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (Array.isArray(a)) {
    if (!Array.isArray(b) || a.length !== b.length) return false;
    for (let at = 0; at < a.length; at++) if (!valuesEqual(a[at], b[at])) return false;
    return true;
  }
  if (!isPlainObject(a) || !isPlainObject(b)) return false;
  const keys = Object.keys(b);
  let at = 0;
  for (const key in a) if (key !== keys[at++] || !valuesEqual(a[key], b[key])) return false;
  return at === keys.length;
}
