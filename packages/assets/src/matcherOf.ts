/**
 * Tests paths against a pattern, in which `*` is any part of a name and `**` any depth of folders. A folder matches all
 * that is in it. Case, the encoding of accents and the lean of slashes do not matter, and brackets are themselves.
 */
export function matcherOf(pattern: string): (path: string) => boolean {
  const plain = fold(pattern)
    .trim()
    .replaceAll("\\", "/")
    .replace(/^(\.?\/)+|\/+$/g, "");
  const wildcards: Record<string, string> = { "**/": "(.*/)?", "**": ".*", "*": "[^/]*" };
  const source = plain.replace(/\*\*\/|\*\*?|[$()+.?[\]^{|}]/g, (mark) => wildcards[mark] ?? `\\${mark}`);
  const expression = new RegExp(`^${source}(/|$)`, "isu");
  return (path) => expression.test(fold(path));
}

/** It also makes plain the no-break spaces and wide letters of pasted text. */
function fold(text: string): string {
  return text.normalize("NFKC");
}
