/**
 * Tests paths against a pattern, in which `*` is any part of a name and `**` any depth of folders. A folder matches all
 * that is in it. Case, the encoding of accents and the lean of slashes do not matter, and brackets are themselves.
 */
export function matcherOf(pattern: string): (path: string) => boolean {
  const plain = fold(pattern)
    .trim()
    .replaceAll("\\", "/")
    .replace(/^(\.?\/)+|(?<!\/)\/+$/g, "");
  const parts = plain.match(/\*\*\/|\*\*?|[^*]+/g) ?? [];
  return (given) => {
    const path = fold(given);
    // A regular expression would try each way to share a name among the stars, and those are exponentially many.
    const ends = parts.reduce((starts, part) => endsOf(part, path, starts), [0]);
    return ends.some((end) => end === path.length || path[end] === "/");
  };
}

/** Each place where a part of a pattern can end, given each where it can start. Both are in order. */
function endsOf(part: string, path: string, starts: readonly number[]): number[] {
  if (!part.startsWith("*")) return starts.filter((at) => path.startsWith(part, at)).map((at) => at + part.length);
  const ends: number[] = [];
  for (let at = starts[0] ?? Infinity; at <= path.length; at++) {
    const isAfterSlash = path[at - 1] === "/";
    const goesOn = part === "*" ? ends.at(-1) === at - 1 && !isAfterSlash : part === "**" || isAfterSlash;
    if (goesOn || starts.includes(at)) ends.push(at);
  }
  return ends;
}

/** It also makes plain the no-break spaces and wide letters of pasted text. */
function fold(text: string): string {
  return text.normalize("NFKC").toLowerCase().replaceAll("ς", "σ");
}
