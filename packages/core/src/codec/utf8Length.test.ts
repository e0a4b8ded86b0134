import { expect, test } from "bun:test";
import { utf8Length } from "./utf8Length.js";

test.each(["", "a\x7f\x80", "\u07ff\u0800", "\uffff😀", "\ud83d", "\ude00\ud83da"])(
  "%j has the length that it is encoded to",
  (text) => {
    expect(utf8Length(text)).toBe(new TextEncoder().encode(text).length);
  },
);
