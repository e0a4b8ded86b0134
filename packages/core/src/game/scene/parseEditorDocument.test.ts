import { describe, expect, test } from "bun:test";
import { SCENE_DOCUMENT_VERSION } from "../../entries/scene.js";
import { createEmptyEditorDocument, MAX_SCENE_LENGTH, parseEditorDocument } from "./parseEditorDocument.js";
import { SCENE_TEXT, sceneOf } from "./scene.fixture.js";
import { writeEditorDocument } from "./writeEditorDocument.js";

const rewritten = (source) => writeEditorDocument(sceneOf(source));

describe("a sound document", () => {
  test("of version 1 reads as its JSON, and is written back byte for byte", () => {
    expect(sceneOf()).toEqual(JSON.parse(SCENE_TEXT));
    expect(rewritten(SCENE_TEXT)).toBe(SCENE_TEXT);
    expect(Object.isFrozen(sceneOf().objects[1].meta.loot)).toBe(true);
    expect(writeEditorDocument(createEmptyEditorDocument())).toBe('{\n  "version": 1\n}\n');
  });

  test("is the same with a byte order mark, other line ends, another layout or order, or already parsed", () => {
    const reversed = JSON.parse(SCENE_TEXT, (key, value) => {
      if (Array.isArray(value)) return key === "objects" ? value.reverse() : value;
      return typeof value === "object" ? Object.fromEntries(Object.entries(value).reverse()) : value;
    });
    const forms = [`\ufeff${SCENE_TEXT.replaceAll("\n", "\r\n")}`, SCENE_TEXT.replaceAll("\n", "\r"), reversed];
    for (const form of [...forms, JSON.stringify(reversed, null, "\t")]) expect(rewritten(form)).toBe(SCENE_TEXT);
  });

  test("has one spelling for defaults and for zero", () => {
    const spelled = '"position": [2.0, -0, 3e0], "rotationY": 0, "scale": 1, "hidden": false, "meta": {}';
    expect(rewritten(SCENE_TEXT.replace('"position": [2, 0, 3]', spelled))).toBe(SCENE_TEXT);
  });

  test("keeps any key and any text as data", () => {
    const odd = '"\\ud800\\ufffd\\u0000\\"\\\\ 🙂"';
    const meta = `{ "__proto__": { "polluted": 1 }, "constructor": ${odd}, "toJSON": 1e20 }`;
    const text = `{ "version": 1, "meta": ${meta}, "markers": [{ "id": "__proto__", "kind": "a", "position": [0, 0, 0] }] }`;
    const again = sceneOf(rewritten(text));
    expect(Object.entries(again.meta)).toEqual(Object.entries(JSON.parse(meta)));
    expect(again.markers[0].id).toBe("__proto__");
    expect({}.polluted).toBeUndefined();
  });
});

describe("a broken document", () => {
  // The mark ¦ stands where the fault should be reported.
  test.each([
    ['"fogFar": 200', '"fogFar": 200¦,', "bad-syntax", "Nothing follows this comma"],
    ['"height": 2,', '"height": 2 ¦"octaves": 1,', "bad-syntax", "Expected a comma or }"],
    ['"height": 2,', '"height": 2, ¦// low', "bad-syntax", "no comments"],
    ['"height": 2,', '"height": ¦.5,', "bad-syntax", "A number is written as"],
    ['"height": 2,', '"height": ¦NaN,', "bad-syntax", 'found "NaN". A number must be finite'],
    ['"height": 2,', '"height":¦\u00a02,', "bad-syntax", "U+00A0"],
    ['"seed": "yard"', '"seed": ¦“yard”', "bad-syntax", "straight double quotes"],
    ['"seed": "yard"', '"seed": ¦"yard', "bad-syntax", "no closing quote"],
    ['"seed": "yard"', '"seed": ¦12345678901234567890', "bad-syntax", "too many digits"],
    ["/sky/dusk", "¦\\sky\\dusk", "bad-syntax", "backslash"],
    ["Café", "Caf¦\ufffd", "bad-syntax", "not in UTF-8"],
    ['  "lights"', '¦<<<<<<< HEAD\n  "lights"', "merge-conflict", "merge conflict"],
    ['"height": 2,', '"height": 2, ¦"height": 3,', "duplicate-key", '"height" is given twice'],
    ['"id": "gate"', '"id": ¦"crate-2"', "duplicate-id", "which objects[1] already has"],
    ['"scale": 2', '¦"scael": 2', "unknown-field", 'objects[1] has no field "scael". The nearest is "scale"'],
    ['"scale": 2', '¦"__proto__": 2', "unknown-field", '"__proto__"'],
    ['"version": 1,\n', '"version": ¦2, "portals": [],\n', "newer-version", "Upgrade"],
    ['"parent": "yard"', '"parent": ¦"yrad"', "unknown-id", "the id of no item"],
    ['"parent": "yard"', '"parent": ¦"crate-1"', "parent-cycle", "its own ancestor"],
    ["[-4, 0, 1.25]", '[-4, ¦"0", 1.25]', "bad-value", 'objects[1].position[1] must be a number, not "0"'],
    ["[-4, 0, 1.25]", "¦[-4, 0, 1,25]", "bad-value", "an array of 3, not an array of 4"],
    ['"scale": 2', '"scale": ¦1e999', "bad-value", "finite number"],
    ['{ "id": "start", "kind": "spawn",', '¦{ "id": "start",', "bad-value", 'markers[0] needs "kind"'],
    [
      '"shape": "box", "position": [0, 1.5, 10], "size": ',
      '"shape": "sphere", "position": [0, 1.5, 10], "size": ¦',
      "bad-value",
      "the same X, Y and Z",
    ],
    ['"fog": "linear",', '"fog": "none", "fogNear": ¦3,', "bad-value", "only for linear fog"],
    ['"source": {', '"sky": {}, "source": ¦{', "bad-value", 'decided by "sky"'],
    [
      '"mesh": { "version": 1, "vertices": [0, 0, 0, ',
      '"mesh": ¦{ "version": 1, "vertices": [0, ',
      "bad-value",
      "three numbers",
    ],
    [
      '"strokes": [',
      '"cellSize": 0.25, "strokes": ¦[{ "brush": "raise", "radius": 1000, "strength": 1, "points": [[0, 0]] },',
      "too-large",
      "cells",
    ],
  ])("with %s as %s gives the place and the cause", (from, to, reason, cause) => {
    const marked = SCENE_TEXT.replace(from, to);
    const before = marked.split("¦")[0].split("\n");
    const place = { line: before.length, column: before.at(-1).length + 1 };
    const text = marked.replace("¦", "");
    const parsed = parseEditorDocument(text);
    expect(parsed).toMatchObject({ ok: false, reason, ...place });
    expect(parsed.detail).toStartWith(`Line ${place.line}, column ${place.column}: `);
    expect(parsed.detail).toContain(cause);
    expect(parseEditorDocument(`\ufeff${text.replaceAll("\n", "\r\n")}`)).toEqual(parsed);
  });

  test("that is empty, cut off, of another sort, too deep or too long is refused", () => {
    expect(parseEditorDocument("").detail).toContain("is empty");
    expect(parseEditorDocument(`\`\`\`json\n${SCENE_TEXT}`).detail).toContain("Markdown");
    expect(parseEditorDocument(SCENE_TEXT.slice(0, -3)).detail).toContain("cut off");
    expect(parseEditorDocument('{ "name": "game" }').detail).toContain('needs "version": 1');
    expect(parseEditorDocument(undefined).detail).toBe("The scene must be an object, not undefined.");
    expect(parseEditorDocument("[".repeat(100_000)).reason).toBe("too-large");
    expect(parseEditorDocument(" ".repeat(MAX_SCENE_LENGTH + 1)).reason).toBe("too-large");
    const meta = {};
    meta.self = meta;
    expect(parseEditorDocument({ version: 1, meta }).reason).toBe("too-large");
    expect(() => writeEditorDocument({ version: 1, meta: { at: new Date() } })).toThrow("meta.at must be plain data");
  });
});

test("a document of this release's version is read, and one of the next is refused as newer", () => {
  const read = (step) => parseEditorDocument({ version: SCENE_DOCUMENT_VERSION + step });
  expect([read(0).ok, read(1).reason]).toEqual([true, "newer-version"]);
});
