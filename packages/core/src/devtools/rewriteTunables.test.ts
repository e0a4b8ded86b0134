import { expect, test } from "bun:test";
import { rewriteTunables } from "./rewriteTunables.js";

const one = (source, table, key, value) => {
  const { changed, skipped } = rewriteTunables({ "tuning.ts": source }, [{ table, key, value }]);
  return skipped[0] ?? changed["tuning.ts"] ?? source;
};

test("only the literals change, with a byte order mark, CRLF, comments and types kept", () => {
  const source = (speed, drop, tint, x, max, count) =>
    [
      "\uFEFF// export const HERO = { speed: 1 };",
      "export const HERO: Record<string, { f: () => void }> = {",
      `  /* speed: 2, */ speed:   ${speed}, // speed: 3`,
      `  jump: { speed: 9, drop: ${drop} as number },`,
      `  'the.tint': '${tint}',`,
      `  offset: [${x}, /* up */ 1_000, 2.0],`,
      `  pause: { max: ${max}, min: 1 },`,
      `  waves: [{ count: 1 }, { count: ${count} }],`,
      "} satisfies Tuning;",
    ].join("\r\n");
  const values = {
    speed: -6.5,
    "jump.drop": 4,
    "the.tint": "#00ff00",
    offset: [0.25, 1000, 2],
    pause: { min: 1, max: 7 },
    "waves.1.count": 3,
  };
  const deltas = Object.entries(values).map(([key, value]) => ({ table: "HERO", key, value }));
  expect(rewriteTunables({ "a.ts": source(5, "- 2", "#f00", 0, 2, 2), "b.ts": "HERO.speed" }, deltas)).toEqual({
    changed: { "a.ts": source(-6.5, 4, "#00ff00", 0.25, 7, 3) },
    applied: deltas,
    skipped: [],
  });
});

test("a call is told from look-alikes in strings, templates, regular expressions and JSX", () => {
  const source = (value) => `
    const text = 'tunable("a", 1)', pattern = /["'\`{]tunable\\("a", 1\\)/, half = 1 / 2;
    const page = \`tunable("a", 1) \${{ b: \`}\` }.b} tunable("a", 1)\`;
    const view = <p>It's <b>fine</b></p>;
    const a = tunable<number>("a", ${value}, { min: 1 }), other = tunable("ab", 1);`;
  expect(one(source(1), "tunable", "a", 2)).toBe(source(2));
});

test("a table may be exported by a list, and need no semicolons", () => {
  const source = (n) => `const own = { n: ${n} }\nfunction f() {\n  const own = { n: 1 }\n}\nexport { own as T }`;
  expect(one(source(1), "T", "n", 2)).toBe(source(2));
  expect(one("export const TINT = 0x00ff00\nexport const B = 1", "TINT", "", 255)).toStartWith(
    "export const TINT = 0x0000ff\n",
  );
});

test("any string reads back as itself, in each kind of quote", () => {
  const value = `a'b"c\`d\${e}\\"\n$& é`;
  for (const quote of "\"'`") {
    const written = one(`tunable("s", ${quote}x${quote})`, "tunable", "s", value);
    expect(new Function("tunable", `return ${written}`)((_, initial) => initial)).toBe(value);
    expect(one(written, "tunable", "s", value)).toBe(written);
  }
});

test.each([
  ["{ n: BASE * 2 }", 1, "not-a-literal", "T.n (tuning.ts:1) comes from `BASE * 2`, which is not a literal."],
  ["{ n: 2 * 3 }", 1, "not-a-literal", "`2 * 3`"],
  ["{ n }", 1, "not-a-literal", "`n`"],
  ["{ n: [1, y] }", [2, 2], "not-a-literal", "`y`"],
  ["make({ n: 1 })", 2, "not-a-literal", "`make({ n: 1 })`"],
  ["{ n: 1 }.other", 2, "not-a-literal", "other"],
  ["{ n: 1, ...more }", 2, "not-a-literal", "spread"],
  ["{ ...more, m: 1 }", 2, "not-found", "T.n"],
  ["{ n: 1 }", "2", "bad-value", '"2"'],
  ["{ n: 1 }", Number.NaN, "bad-value", "NaN"],
  ["{ n: [1, 2] }", [1, 2, 3], "bad-value", "[1,2,3]"],
])("%s is refused by name", (table, value, reason, detail) => {
  const refusal = one(`export const T = ${table};`, "T", "n", value);
  expect(refusal).toMatchObject({ table: "T", key: "n", reason, detail: expect.stringContaining(detail) });
});

test("what is declared twice or nowhere is skipped, and the rest is written", () => {
  const files = { "a.ts": "export const T = { n: 1 }; tunable('k', true);", "b.ts": "\nexport const T = { n: 1 };" };
  const { changed, skipped } = rewriteTunables(files, [
    { table: "T", key: "n", value: 2 },
    { table: "U", key: "n", value: 2 },
    { table: "tunable", key: "k", value: false },
  ]);
  expect(changed).toEqual({ "a.ts": "export const T = { n: 1 }; tunable('k', false);" });
  expect(skipped.map(({ detail }) => detail)).toEqual([
    "T.n is declared at a.ts:1 and b.ts:2.",
    "U.n is declared in no source file.",
  ]);
});

test("a source that is cut off anywhere never throws", () => {
  const source = `export const T = { a: \`x\${\`y\`}\`, r: /[/]/, n: [1, -2] }; /* c */ tunable<A>("n", "\\u{41}");`;
  const deltas = [
    { table: "T", key: "n", value: [1, 3] },
    { table: "tunable", key: "n", value: "B" },
  ];
  for (let end = 0; end <= source.length; end++) {
    const { applied, skipped } = rewriteTunables({ "a.ts": source.slice(0, end) }, deltas);
    expect(applied.length + skipped.length).toBe(2);
  }
  expect(rewriteTunables({ "a.ts": source }, deltas).skipped).toEqual([]);
});

test.each([
  "<p>Put them in src/*.ts</p>",
  "<a href='/x'>See https://site.example {[1].map((n) => <b key={n}>it's `{n}</b>)}</a>",
  '<><code title="\\">tunable("a", 1)</code><br /></>',
  "<T,>(value: T) => value < 2",
  "null as (<T>(value: T) => T) | null",
])("%s hides no call and is taken for none", (view) => {
  const source = (value) => `const view = ${view}; const a = <i>It's {tunable("a", ${value}).value} o'clock</i>; /* */`;
  const { changed } = rewriteTunables({ "a.tsx": source(1) }, [{ table: "tunable", key: "a", value: -2 }]);
  expect(changed).toEqual({ "a.tsx": source(-2) });
});

test.each([
  ["{ n: -1 } as const", "n", -1, "{ n: 7 } as const"],
  ["{ n: (-1) }", "n", -1, "{ n: (7) }"],
  ["({ n: 1 }) as Tuning", "n", 1, "({ n: 7 }) as Tuning"],
  ["{ a: x! / 2, n: 1, b: y++ / 2, c: 1 / 2 }", "n", 1, "{ a: x! / 2, n: 7, b: y++ / 2, c: 1 / 2 }"],
  ["{ n: 7 }", "n", 1, "{ n: 7 }"],
  ["{ n: 3 }", "n", 1, "changed-in-source"],
  ["{ n: 2 as number * 3 }", "n", 6, "changed-in-source"],
  ["[new Map<string, number>(), 3, 4]", "2", 4, "changed-in-source"],
])("%s is written only where it says what the game started with", (table, key, initial, outcome) => {
  const source = `export const T = ${table};`;
  const { changed, skipped } = rewriteTunables({ "a.ts": source }, [{ table: "T", key, value: 7, initial }]);
  expect(skipped[0]?.reason ?? (changed["a.ts"] ?? source).slice(17, -1)).toBe(outcome);
});

test("a list is written whole or not at all when the source has changed a part of it", () => {
  const deltas = [{ table: "T", key: "n", value: [9, 2], initial: [1, 2] }];
  const { changed, skipped } = rewriteTunables({ "a.ts": "export const T = { n: [1, 5] };" }, deltas);
  expect([changed, skipped[0].detail]).toEqual([{}, "T.n (a.ts:1) is `5` there, but the game started with 2."]);
});
