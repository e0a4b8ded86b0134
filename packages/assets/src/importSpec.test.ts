import { expect, test } from "bun:test";
import { parseImportSpec, validateImportSpec } from "./importSpec.js";

test("every fault is listed with its line, whatever the line ends", () => {
  const lines = [
    '\ufeff{ "version": 2,',
    '  "rules": [',
    '    { "match": "a", "licence": "MIT" },',
    '    { "match": "b", "space": {',
    '      "units": "inches",',
    '      "rotation": { "mode": "snap", "snapDegrees": 0 } } },',
    '    { "credit": "" },',
    '    "c"',
    "] }",
  ];
  expect(validateImportSpec(lines.join("\r\n")).map(({ line, message }) => `${line} ${message}`)).toEqual(
    [
      "1 version must be one of 1",
      '3 rules[0] has no option "licence". The nearest is "license"',
      '5 rules[1].space.units must be one of "m"',
      "6 rules[1].space.rotation.snapDegrees must be",
      '7 rules[2] needs a "match"',
      "7 rules[2].credit must be some text",
      "8 rules[3] must be an object",
    ].map((start) => expect.stringContaining(start)),
  );
});

test.each([
  ['{\n"rules": [],\n}', "Line 2: Nothing follows this comma"],
  ['{\n"rules": [],\n"rules": [] }', 'Line 3: "rules" is given twice'],
  ["{\n// mine\n}", /Line 2: .*no comments\.$/],
  [{ rules: [{ match: "a", id: "a\0" }] }, "rules[0].id has a control character"],
  ["", "Line 1: The file is empty"],
  [[], /^The spec must be an object/],
])("%j is refused", (source, message) => {
  expect(() => parseImportSpec(source)).toThrow(message);
});

test("short forms come back in full", () => {
  const { rules } = parseImportSpec({ rules: [{ match: "*", space: { rotation: "snap" } }] });
  expect(rules).toEqual([{ match: "*", space: { rotation: { mode: "snap", snapDegrees: 90 } } }]);
});
