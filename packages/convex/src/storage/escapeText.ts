const ESCAPE = "\u241b";
const UNSAFE = /[\0\u241b\p{Surrogate}]/gu;
const ESCAPED = /\u241b([0-9a-f]{4})/g;

/**
 * Any string as one that Convex takes in an argument, a result, a field or an index. Only NUL, half a surrogate pair
 * and the escape mark `␛` change, and no two strings give the same.
 */
export function escapeText(text: string): string {
  return text.replace(UNSAFE, (unit) => ESCAPE + unit.charCodeAt(0).toString(16).padStart(4, "0"));
}

/** Undoes `escapeText`. */
export function unescapeText(text: string): string {
  return text.replace(ESCAPED, (_match, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}
