import { expect, test } from "bun:test";
import { CELL_WIDTH, CellLog } from "./cellLog.js";

test("logs that grow, and trade arrays with each other, lose no entry", () => {
  const [journal, leg] = [new CellLog(), new CellLog()];
  // Each step is the sizes of its commits. A second commit makes the leg grow arrays that the journal later gets.
  for (const commits of [[4000, 200], [4000], [5000], [20_000, 1, 3000], [20_000], [50_000], [3], [70]]) {
    leg.recycle(leg.length);
    let count = 0;
    for (const size of commits) {
      for (let left = size; left > 0; left--) {
        const at = journal.open(0, count);
        journal.values[at + CELL_WIDTH - 1] = count++;
      }
      leg.take(journal);
      journal.clear();
    }
    const isKept = (entry) => leg.places[2 * entry + 1] === entry && leg.values[CELL_WIDTH * (entry + 1) - 1] === entry;
    expect([leg.length, [...Array(count).keys()].filter(isKept).length]).toEqual([count, count]);
  }
});
