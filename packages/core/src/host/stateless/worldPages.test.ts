import { expect, test } from "bun:test";
import { seededRng } from "../../index.js";
import { planPages, rowsOfPages } from "./worldPages.js";

test("through random commits, pages hold exactly the rows, stay small, and only those of changed rows are written", () => {
  const rng = seededRng(1);
  const pick = (count) => Math.floor(rng() * count);
  const model = new Map();
  let pages = [];
  for (let round = 0; round < 150; round++) {
    const commit = Array.from({ length: 1 + pick(6) }, () => ({
      table: `t${pick(2)}`,
      key: `k${pick(40)}`,
      chunk: `${pick(2)},0`,
      value: rng() < 0.2 ? undefined : "v".repeat(pick(rng() < 0.1 ? 20_000 : 2000)),
    }));
    for (const row of commit) model.set(row.table + row.key, row);
    const changes = planPages(pages, commit);
    expect(changes.length).toBeLessThanOrEqual(2 * commit.length);
    for (const { index = pages.length, page } of changes) pages[index] = page;
    pages = pages.filter(Boolean);
    const rows = [...model.values()].filter(({ value }) => value !== undefined);
    const byName = (a, b) => (a.table + a.key < b.table + b.key ? -1 : 1);
    expect([...rowsOfPages(pages)].sort(byName)).toEqual(rows.sort(byName));
    expect(pages.filter(({ rows }) => rows.length > 1 && JSON.stringify(rows).length > 17_000)).toEqual([]);
    expect(planPages(pages, rows)).toEqual([]);
  }
});
