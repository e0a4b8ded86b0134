import { expect, test } from "bun:test";
import { join } from "node:path";
import { tempTree } from "../../../scripts/testing/tempTree.fixture.js";
import { buildCatalog, formatCatalogModule, formatCredits, listCredits } from "./index.js";

const entry = (id, more) => ({ id, path: `${id}.glb`, kind: "model", format: "glb", ...more });

test("a URL escapes what it must, and keeps the disk's spelling", () => {
  const catalog = buildCatalog({
    entries: [entry("e\u0301 #1?/5% & co")],
    basePath: "https://cdn.example/art/",
    props: false,
  });
  expect(catalog.keys().map(catalog.resolve)).toEqual([
    { url: "https://cdn.example/art/e%CC%81%20%231%3F/5%25%20&%20co.glb", kind: "model" },
  ]);
});

test("the props are there without any file, and give way to one", () => {
  expect(buildCatalog().resolve("props/crate").dims.footprint).toEqual({ w: 1, d: 1 });
  expect(buildCatalog({ entries: [entry("props/crate")] }).resolve("props/crate").url).toBe("/assets/props/crate.glb");
  expect(() => buildCatalog({ entries: [entry("a"), entry("a")] })).toThrow('Two entries have the id "a"');
});

test("credits are grouped, name what has no licence, and stay text", () => {
  const signed = { credit: "<b>Studio</b>\n# 1", license: "CC-BY-4.0", source: "https://example.com/a_b" };
  const credits = listCredits(buildCatalog({ entries: [entry("a", signed), entry("b"), entry("c_d", signed)] }));
  expect(credits).toEqual([{ ...signed, ids: ["a", "c_d"] }, { ids: ["b"] }]);
  expect(formatCredits(credits).split("\n").filter(Boolean)).toEqual([
    "# Credits",
    "## \\<b\\>Studio\\</b\\> \\# 1",
    "- Licence: CC-BY-4.0",
    "- Source: <https://example.com/a_b>",
    "- Assets: a, c\\_d",
    "## No credit given",
    "- Licence: not given",
    "- Assets: b",
  ]);
});

test("a catalog's module gives the same catalog, whatever its ids", async () => {
  const catalog = buildCatalog({ entries: ["__proto__", 'a"`b', "c"].map((id) => entry(id)), props: false });
  const source = formatCatalogModule(catalog).replace(
    '"@jgengine/core"',
    JSON.stringify(Bun.resolveSync("@jgengine/core", import.meta.dir)),
  );
  const { assets } = await import(join(tempTree({ "assets.ts": source }), "assets.ts"));
  const entriesOf = ({ keys, resolve }) => keys().map((id) => [id, resolve(id)]);
  expect([assets.keys().length, entriesOf(assets)]).toEqual([3, entriesOf(catalog)]);
});
