/** Like `JSON.stringify` for plain data, but keeps the sign of -0, which `JSON.parse` reads. */
export function exactJson(value: unknown): string {
  if (!holdsNegativeZero(value)) return JSON.stringify(value);
  if (typeof value === "number") return "-0";
  if (Array.isArray(value)) return `[${value.map(exactJson).join(",")}]`;
  const fields = Object.entries(value as object).map(([key, item]) => `${JSON.stringify(key)}:${exactJson(item)}`);
  return `{${fields.join(",")}}`;
}

function holdsNegativeZero(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return Object.is(value, -0);
  if (Array.isArray(value)) return value.some(holdsNegativeZero);
  for (const key in value) if (holdsNegativeZero((value as Record<string, unknown>)[key])) return true;
  return false;
}
