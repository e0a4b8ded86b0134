import { isPlainObject } from "./plainValue.js";

/** Like `JSON.stringify` for plain data, but keeps the sign of -0, which `JSON.parse` reads. */
export function exactJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(exactJson).join(",")}]`;
  if (!isPlainObject(value)) return Object.is(value, -0) ? "-0" : JSON.stringify(value);
  const fields = Object.keys(value).map((key) => `${JSON.stringify(key)}:${exactJson(value[key])}`);
  return `{${fields.join(",")}}`;
}
