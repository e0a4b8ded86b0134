import { JsonFault, type ValuePath } from "./jsonFault.js";
import { describeValue, setOwn } from "./plainValue.js";

const MAX_DEPTH = 64;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?(?![\w.])/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;
const WORDS = [true, false, null];
const NOT_UTF8 = "The file is not in UTF-8. Save it again with that encoding.";
const HINTS: readonly (readonly [RegExp, string])[] = [
  [/^\/[/*]/, "JSON has no comments."],
  [/^['‘’“”„]/, 'Text goes between straight double quotes (").'],
  [/^```/, "This is the fence of a Markdown code block. Delete its line."],
  [/^(NaN|-?Infinity)/, "A number must be finite."],
  [/^[-+.\d]/, "A number is written as 12, -0.5 or 1e3."],
  [/^[\u00a0\u2000-\u200f\u202f\u3000\ufeff]/, "It looks like a space or like nothing, but is neither: delete it."],
];

/**
 * Reads strict JSON. Unlike `JSON.parse` it refuses a repeated key, and says where a fault is, alike on every engine.
 * `visit` is told where each value and its key begin.
 */
export function readJson(text: string, visit?: (path: ValuePath, valueAt: number, keyAt: number) => void): unknown {
  const path: ValuePath = [];
  let at = 0;

  function fail(message: string, offset = at, reason = "bad-syntax"): never {
    throw new JsonFault(message, reason, offset);
  }

  function expected(what: string): never {
    const rest = text.slice(at, at + 24);
    if (rest === "") fail(`The text ends where ${what} should be. The file may be cut off.`);
    if (/^([<=>|])\1{6}/.test(rest)) {
      fail("This is the marker of a merge conflict. Keep one side, and delete the markers.", at, "merge-conflict");
    }
    if (rest[0] === "\ufffd" || rest[0] === "\0") fail(NOT_UTF8);
    const code = `U+${rest.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
    const found = /^[\w.+-]+|^[!-~]/.exec(rest)?.[0];
    const hint = HINTS.find(([form]) => form.test(rest) && (what === "a value" || !form.test("1")))?.[1] ?? "";
    fail(`Expected ${what}, but found ${found ? describeValue(found) : `the character ${code}`}. ${hint}`.trim());
  }

  function skipSpace(): void {
    for (let c = text.charCodeAt(at); c === 32 || c === 10 || c === 13 || c === 9; ) c = text.charCodeAt(++at);
  }

  function readString(): string {
    const start = at++;
    let escaped = false;
    for (let c = text.charCodeAt(at); c !== 34; c = text.charCodeAt(++at)) {
      if (c === 10 || c === 13 || at >= text.length) fail("This text has no closing quote on its line.", start);
      // A decoder leaves U+FFFD where bytes were lost. The writer escapes one that is meant.
      if (c === 0xfffd || c === 0) fail(NOT_UTF8);
      if (c < 32) fail("A control character in text must be escaped, such as \\t for a tab.");
      if (c !== 92) continue;
      ESCAPE.lastIndex = at;
      if (!ESCAPE.test(text)) fail("This backslash begins no escape. Write \\\\ for one, or / in a path.");
      escaped = true;
      at++;
    }
    at++;
    return escaped ? JSON.parse(text.slice(start, at)) : text.slice(start + 1, at - 1);
  }

  function readMembers(close: string, readOne: () => void): void {
    if (path.length >= MAX_DEPTH) fail(`Values nest more than ${MAX_DEPTH} deep.`, at, "too-large");
    at++;
    skipSpace();
    while (text[at] !== close) {
      readOne();
      skipSpace();
      if (text[at] === close) break;
      if (text[at] !== ",") expected(`a comma or ${close}`);
      const comma = at++;
      skipSpace();
      if (text[at] === close) fail(`Nothing follows this comma before the ${close}. Delete it.`, comma);
    }
    at++;
  }

  function readChild(key: string | number, keyAt: number): unknown {
    path.push(key);
    const value = readValue(keyAt);
    path.pop();
    return value;
  }

  function readObject(): unknown {
    const object: Record<string, unknown> = {};
    readMembers("}", () => {
      const keyAt = at;
      const key = text[at] === '"' ? readString() : expected("a name in double quotes");
      if (Object.hasOwn(object, key)) fail(`${describeValue(key)} is given twice. Keep one.`, keyAt, "duplicate-key");
      skipSpace();
      if (text[at] !== ":") expected("a colon");
      at++;
      setOwn(object, key, readChild(key, keyAt));
    });
    return object;
  }

  function readValue(keyAt: number): unknown {
    skipSpace();
    visit?.(path, at, keyAt);
    if (text[at] === '"') return readString();
    if (text[at] === "{") return readObject();
    if (text[at] === "[") {
      const list: unknown[] = [];
      readMembers("]", () => list.push(readChild(list.length, at)));
      return list;
    }
    NUMBER.lastIndex = at;
    const digits = NUMBER.exec(text)?.[0];
    if (digits && /^-?\d{16,}$/.test(digits) && String(Number(digits)) !== digits) {
      fail("This number has too many digits to be kept exactly. Put it in quotes.");
    }
    const value = digits ? Number(digits) : WORDS.find((word) => text.startsWith(String(word), at));
    if (value === undefined) expected("a value");
    at += (digits ?? String(value)).length;
    return value;
  }

  if (!/\S/.test(text)) fail("The file is empty.");
  const value = readValue(0);
  skipSpace();
  if (at < text.length) expected("the end of the text");
  return value;
}
