// Enough of JavaScript's lexical grammar to tell code from comments, strings, templates and regular expressions.

/** A piece of source, from `start` up to `end`. */
export interface Token {
  /** A template without `${` is a string. One with it is `opaque`, like a regular expression. */
  readonly kind: "word" | "number" | "string" | "opaque" | "mark";
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

const BLANK = /(?:\s+|\/\/.*|\/\*[\s\S]*?\*\/)+/y;
const REGEX = /\/(?:\\.|\[(?:\\.|[^\]\\\r\n])*\]|[^/[\\\r\n])+\/\w*/y;
const TEMPLATE_TEXT = /(?:\\[\s\S]|\$(?!\{)|[^`\\$])*/y;
// A quote that does not close on its line, as in JSX text, is left as a mark.
const PATTERNS: readonly (readonly [Token["kind"], RegExp])[] = [
  ["word", /[\p{ID_Start}$_][\p{ID_Continue}$]*/uy],
  ["number", /0[xob][\da-f_]+n?|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:e[+-]?[\d_]+)?n?/iy],
  ["string", /"(?:\\\r\n|\\[\s\S]|[^"\\\r\n])*"|'(?:\\\r\n|\\[\s\S]|[^'\\\r\n])*'/y],
  ["mark", /\.\.\.|=>|[\s\S]/y],
];
const WORDS_BEFORE_VALUE = ["return", "typeof", "case", "in", "of", "void", "throw", "else", "yield", "await"];

/** Splits TypeScript or JavaScript, without its comments. It never throws. */
export function tokenize(source: string): Token[] {
  let at = 0;

  function take(pattern: RegExp): boolean {
    pattern.lastIndex = at;
    if (!pattern.test(source)) return false;
    at = pattern.lastIndex;
    return true;
  }

  function takeTemplate(): Token["kind"] {
    let kind: Token["kind"] = "string";
    for (at++; take(TEMPLATE_TEXT) && source[at] === "$"; kind = "opaque") {
      at += 2;
      takeCode(true);
    }
    at = Math.min(at + 1, source.length);
    return kind;
  }

  function takeToken(last: Token | undefined): Token["kind"] {
    if (source[at] === "`") return takeTemplate();
    if (source[at] === "/" && expectsValue(last) && take(REGEX)) return "opaque";
    return PATTERNS.find(([, pattern]) => take(pattern))?.[0] ?? "mark";
  }

  function takeCode(isInTemplate: boolean): Token[] {
    const tokens: Token[] = [];
    let depth = 0;
    for (take(BLANK); at < source.length; take(BLANK)) {
      const start = at;
      const kind = takeToken(tokens.at(-1));
      const text = source.slice(start, at);
      if (text === "{") depth++;
      if (text === "}" && depth-- === 0 && isInTemplate) break;
      tokens.push({ kind, text, start, end: at });
    }
    return tokens;
  }

  return takeCode(false);
}

function expectsValue(last: Token | undefined): boolean {
  if (!last) return true;
  return last.kind === "mark" ? !")]}<".includes(last.text) : WORDS_BEFORE_VALUE.includes(last.text);
}

const ESCAPE = /\\(?:u\{([\da-f]{1,5})\}|u([\da-f]{4})|x([\da-f]{2})|(\r\n|[\s\S]))/gi;
const ESCAPED: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", v: "\v", 0: "\0" };

/** What a string token stands for. */
export function stringOf({ text }: Token): string {
  return text.slice(1, -1).replace(ESCAPE, (_, long, short, byte, letter?: string) => {
    if (letter === undefined) return String.fromCodePoint(Number.parseInt(long ?? short ?? byte, 16));
    return letter.endsWith("\n") ? "" : (ESCAPED[letter] ?? letter);
  });
}
