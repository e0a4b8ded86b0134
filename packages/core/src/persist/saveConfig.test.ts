import { expect, test } from "bun:test";
import { parseSaveAutoMs } from "../entries/save.js";

test("a duration is read in each unit", () => {
  expect(["500ms", "1.5s", "2 m", "1h"].map(parseSaveAutoMs)).toEqual([500, 1500, 120_000, 3_600_000]);
});

test.each(["5", "-1s", "1d", "600h", ""])("%j is no duration to save by", (auto) => {
  expect(() => parseSaveAutoMs(auto)).toThrow(`not ${JSON.stringify(auto)}`);
});
