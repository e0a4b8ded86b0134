import { describeValue, getOwn, isPlainObject } from "../codec/plainValue.js";

/** Throws at the first place where two plain values differ. As in a world's hash, key order and -0 do not count. */
export function expectSame(path: string, found: unknown, expected: unknown): void {
  if (found === expected) return;
  if (Array.isArray(found) && Array.isArray(expected) && found.length === expected.length) {
    for (const [index, item] of expected.entries()) expectSame(`${path}[${index}]`, found[index], item);
  } else if (isPlainObject(found) && isPlainObject(expected)) {
    for (const key of new Set([...Object.keys(expected), ...Object.keys(found)])) {
      const step = /^\w{1,60}$/.test(key) ? `.${key}` : `[${describeValue(key)}]`;
      expectSame(path + step, getOwn(found, key), getOwn(expected, key));
    }
  } else throw new Error(`${path} is ${describeValue(found)}, but should be ${describeValue(expected)}.`);
}

/** Whether a call throws or rejects. */
export async function isRefused(call: () => unknown): Promise<boolean> {
  try {
    await call();
    return false;
  } catch {
    return true;
  }
}

/** Throws unless a call throws or rejects. */
export async function expectRefused(what: string, call: () => unknown): Promise<void> {
  if (!(await isRefused(call))) throw new Error(`${what} was accepted, but must be refused.`);
}
