/** Throws if `options` has a key outside `known`, and names the known key that it is nearest to. */
export function checkOptions(owner: string, options: object, known: readonly string[]): void {
  if (typeof options !== "object" || options === null) {
    throw new TypeError(`${owner} takes an object of options, not ${quoted(options)}.`);
  }
  for (const key in options) {
    if (known.includes(key)) continue;
    const nearest = nearestName(key, known);
    throw new TypeError(`${owner} has no option "${key}". The nearest is "${nearest}"; it takes ${known.join(", ")}.`);
  }
}

/** The one of `known` that `key` is most likely a misspelling of. */
export function nearestName(key: string, known: readonly string[]): string {
  return known.reduce((best, name) => (editDistance(key, name) < editDistance(key, best) ? name : best));
}

/** Gives `value` if it is a finite number from `min` to `max`, and throws with its name otherwise. */
export function checkNumber(name: string, value: unknown, min = -Infinity, max = Infinity): number {
  if (typeof value === "number" && Number.isFinite(value) && value >= min && value <= max) return value;
  const range = max < Infinity ? ` from ${min} to ${max}` : min > -Infinity ? ` of at least ${min}` : "";
  throw new RangeError(`${name} must be a finite number${range}, not ${quoted(value)}.`);
}

/** Gives `value` if it is a whole number from `min` to `max`, and throws with its name otherwise. */
export function checkWhole(name: string, value: unknown, min: number, max = Infinity): number {
  if (typeof value === "number" && Number.isSafeInteger(value) && value >= min && value <= max) return value;
  const range = max < Infinity ? `from ${min} to ${max}` : `of at least ${min}`;
  throw new RangeError(`${name} must be a whole number ${range}, not ${quoted(value)}.`);
}

/** Gives `value` if it is true or false, false if it is left out, and throws with its name otherwise. */
export function checkFlag(name: string, value: boolean | undefined): boolean {
  return checkChoice(name, value ?? false, [true, false]);
}

/** Gives `list` if it is an array of at least `least` items, and throws with its name otherwise. */
export function checkList<T>(name: string, list: readonly T[], least = 0): readonly T[] {
  if (!Array.isArray(list)) throw new TypeError(`${name} must be a list, not ${quoted(list)}.`);
  if (list.length < least) throw new RangeError(`${name} must list at least ${least}, not ${list.length}.`);
  return list;
}

/** Gives `value` if it is a string, and throws with its name otherwise. */
export function checkString(name: string, value: unknown): string {
  if (typeof value === "string") return value;
  throw new TypeError(`${name} must be a string, not ${quoted(value)}.`);
}

/** Gives `value` if it is a colour of the form `#rgb` or `#rrggbb`, and throws with its name otherwise. */
export function checkColor(name: string, value: unknown): string {
  if (typeof value === "string" && /^#([\da-f]{3}){1,2}$/i.test(value)) return value;
  throw new TypeError(`${name} must be a colour such as "#c9b8a3", not ${quoted(value)}.`);
}

/** Throws with its owner's name unless a seed is text, a finite number, or left out. */
export function checkSeed(owner: string, seed: unknown): void {
  if (seed === undefined || typeof seed === "string" || Number.isFinite(seed)) return;
  throw new TypeError(`${owner}: seed must be text or a finite number, not ${quoted(seed)}.`);
}

/** Gives `value` if it is one of `choices`, and throws with its name otherwise. */
export function checkChoice<T>(name: string, value: T, choices: readonly T[]): T {
  if (choices.includes(value)) return value;
  const listed = choices.map((choice) => JSON.stringify(choice)).join(", ");
  throw new TypeError(`${name} must be one of ${listed}, not ${quoted(value)}.`);
}

/** Throws unless `value` is a synchronous function. What game code wrote after an `await` would escape its transaction. */
export function checkCallback<T>(name: string, value: T): T {
  if (typeof value !== "function") throw new TypeError(`${name} must be a function, not ${quoted(value)}.`);
  if (Object.prototype.toString.call(value) !== "[object AsyncFunction]") return value;
  throw new TypeError(`${name} is async, but game code must be synchronous. Use ctx.time.schedule to act later.`);
}

/** Checks each of the named fields that is given with `checkCallback`. */
export function checkCallbacks<T extends object>(prefix: string, owner: T, names: readonly (keyof T & string)[]): void {
  for (const name of names) if (owner[name] !== undefined) checkCallback(prefix + name, owner[name]);
}

/** It looks inside nothing, as a value from outside may be huge, deep, or have a `toString` of its own. */
function quoted(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (Array.isArray(value)) return "a list";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** How many letters must be added, dropped or changed to make one name of another. */
export function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, i) => i);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + (a[i].toLowerCase() === b[j].toLowerCase() ? 0 : 1)));
    }
    row = next;
  }
  return row[b.length];
}
