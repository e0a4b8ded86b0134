/**
 * Tests paths against a pattern, in which `*` is any part of a name and `**` any depth of folders. A folder matches all
 * that is in it. Case, the encoding of accents and the lean of slashes do not matter, and brackets are themselves.
 */
export function matcherOf(pattern: string): (path: string) => boolean {
  const plain = pattern
    .normalize()
    .replaceAll("\\", "/")
    .replace(/^(\.?\/)+|\/+$/g, "");
  const wildcards: Record<string, string> = { "**/": "(.*/)?", "**": ".*", "*": "[^/]*" };
  const source = plain.replace(/\*\*\/|\*\*?|[$()+.?[\]^{|}]/g, (mark) => wildcards[mark] ?? `\\${mark}`);
  const expression = new RegExp(`^${source}(/|$)`, "isu");
  return (path) => expression.test(path.normalize());
}
