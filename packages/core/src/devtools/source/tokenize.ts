// Enough of JavaScript's lexical grammar to tell code from comments, strings, templates, regular expressions and JSX.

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
const JSX_START = /<(?=>|[\p{ID_Start}$_][\p{ID_Continue}$.:-]*(?:\s*\/?>|\s+(?!extends\s)[^\s,=]))/uy;
const JSX_ATTRIBUTES = /(?:"[^"]*"|'[^']*'|\/\/.*|\/\*[\s\S]*?\*\/|[^"'{<>])*/y;
const JSX_TEXT = /[^{}<>]*/y;
const JSX_END = /<\/[^<>]*>/y;
// A quote that does not close on its line is left as a mark.
const PATTERNS: readonly (readonly [Token["kind"], RegExp])[] = [
  ["word", /[\p{ID_Start}$_][\p{ID_Continue}$]*/uy],
  ["number", /0[xob][\da-f_]+n?|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:e[+-]?[\d_]+)?n?/iy],
  ["string", /"(?:\\\r\n|\\[\s\S]|[^"\\\r\n])*"|'(?:\\\r\n|\\[\s\S]|[^'\\\r\n])*'/y],
  ["mark", /\.\.\.|=>|\+\+|--|[\s\S]/y],
];
const VALUE_ENDS = [")", "]", "}", "<", "++", "--"];
const WORDS_BEFORE_VALUE = ["return", "typeof", "case", "in", "of", "void", "throw", "else", "yield", "await"];

/** Splits TypeScript or JavaScript, without its comments. Of a JSX element it keeps the code in braces. It never throws. */
export function tokenize(source: string, hasJsx: boolean): Token[] {
  let at = 0;
  /** Where a `<` turned out to begin no element, so that it is tried only once. */
  const plainAngles = new Set<number>();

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

  /** Adds the code of an element to `tokens`. It gives false, from anywhere, if none begins here. */
  function takeElement(tokens: Token[]): boolean {
    const start = at;
    if (plainAngles.has(start) || !take(JSX_START)) return false;
    plainAngles.add(start);
    for (let isInTag = true; take(isInTag ? JSX_ATTRIBUTES : JSX_TEXT); ) {
      if (source[at] === "{") {
        at++;
        for (const token of takeCode(true)) tokens.push(token);
      } else if (isInTag && source[at] === ">") {
        if (source[at++ - 1] === "/") return plainAngles.delete(start);
        isInTag = false;
      } else if (!isInTag && take(JSX_END)) return plainAngles.delete(start);
      else if (isInTag || !takeElement(tokens)) break;
    }
    return false;
  }

  function takeToken(before: readonly Token[]): Token["kind"] {
    if (source[at] === "`") return takeTemplate();
    if (source[at] === "/" && expectsValue(before) && take(REGEX)) return "opaque";
    return PATTERNS.find(([, pattern]) => take(pattern))?.[0] ?? "mark";
  }

  function takeCode(isInBraces: boolean): Token[] {
    const tokens: Token[] = [];
    let depth = 0;
    for (take(BLANK); at < source.length; take(BLANK)) {
      const start = at;
      const inner: Token[] = [];
      if (hasJsx && source[at] === "<" && expectsValue(tokens) && takeElement(inner)) {
        // In brackets, its code is taken for no part of what is around it.
        tokens.push({ kind: "opaque", text: "<…>", start, end: start }, { kind: "mark", text: "(", start, end: start });
        for (const token of inner) tokens.push(token);
        tokens.push({ kind: "mark", text: ")", start: at, end: at });
        continue;
      }
      at = start;
      const kind = takeToken(tokens);
      const text = source.slice(start, at);
      if (text === "{") depth++;
      if (text === "}" && depth-- === 0 && isInBraces) break;
      tokens.push({ kind, text, start, end: at });
    }
    return tokens;
  }

  return takeCode(false);
}

function expectsValue(before: readonly Token[]): boolean {
  // A `!` after a value asserts that it is there, and one elsewhere negates the next.
  let at = before.length - 1;
  while (before[at]?.text === "!") at--;
  const last = before[at];
  if (!last) return true;
  return last.kind === "mark" ? !VALUE_ENDS.includes(last.text) : WORDS_BEFORE_VALUE.includes(last.text);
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
